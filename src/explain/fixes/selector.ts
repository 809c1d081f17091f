import { languageOfFile } from "../../functions/registry.ts";
import type { Fix } from "../../trace/finding.ts";
import type { Line } from "../lines.ts";
import { isEscaped, replaceIn } from "./edits.ts";

/** Fields at a selector's top level, in YAML, JSON and CUE. */
const NEIGHBOURS = [/"?\bmatchName"?\s*:/, /"?\bkind"?\s*:/];

/** What goes in front of a field to give it a sibling. `before` is the text on its line up to there. */
function sibling(line: Line, before: string, value: string): string | undefined {
  const isJson = line.text[before.length] === '"' && /[,}]\s*$/.test(line.text);
  if (isJson) return `"namespace": ${value}, `;
  if (/[{,]\s*$/.test(before)) return `namespace: ${value}, `;
  if (/^\s*(- +)?$/.test(before)) return `namespace: ${value}${line.ending}${before.replace("-", " ")}`;
  const isCueShorthand = line.file.endsWith(".cue") && /^\s*(?:[\w"-]+:\s+)+$/.test(before);
  return isCueShorthand ? `namespace: ${value}${line.ending}${before}` : undefined;
}

export function addNamespace(lines: readonly Line[], namespace: string): Fix[] {
  if (lines.some((line) => isEscaped(line) || /\bnamespace"?\s*:/.test(line.text))) return [];
  for (const neighbour of NEIGHBOURS) {
    for (const line of lines) {
      const column = line.text.search(neighbour);
      const text = column < 0 ? undefined : sibling(line, line.text.slice(0, column), JSON.stringify(namespace));
      if (text)
        return [{ title: `Add namespace ${namespace} to the selector`, edits: [replaceIn(line, column, 0, text)] }];
    }
  }
  return [];
}

function isInString({ text }: Line, column: number): boolean {
  return text.slice(0, column).split('"').length % 2 === 0;
}

/** Replaces a word of a selector, if it is written out exactly once. */
export function respell(lines: readonly Line[], from: string, to: string): Fix[] {
  const words = lines.flatMap((line) =>
    [...line.text.matchAll(/[\w./-]+/g)].filter(([word]) => word === from).map(({ index }) => ({ line, index })),
  );
  const [word] = words;
  if (!word || words.length > 1 || !/^[\w./-]+$/.test(to)) return [];
  const bareInCode =
    /\W/.test(to) &&
    ![undefined, "yaml"].includes(languageOfFile(word.line.file)?.highlighting.start) &&
    !isInString(word.line, word.index);
  const edit = replaceIn(word.line, word.index, from.length, bareInCode ? `"${to}"` : to);
  return [{ title: `Change ${from} to ${to}`, edits: [edit] }];
}
