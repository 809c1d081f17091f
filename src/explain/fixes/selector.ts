import type { Fix } from "../../trace/finding.ts";
import { type Line, replaceIn } from "./lines.ts";

/** Adds `namespace` beside the name of a selector that is written in YAML or CUE. */
export function addNamespace(lines: readonly Line[], namespace: string): Fix[] {
  const title = `Add namespace ${namespace} to the selector`;
  const field = `namespace: ${JSON.stringify(namespace)}`;
  for (const line of lines) {
    const [, indent] = /^(\s*)(?:(?:matchName|name)\s*:|ref\s*:)/.exec(line.text) ?? [];
    if (indent !== undefined) return [{ title, edits: [replaceIn(line, 0, 0, indent + field + line.ending)] }];
    const inline = /(?<=[{,]\s*)(?:matchName|name)\s*:/.exec(line.text);
    if (inline) return [{ title, edits: [replaceIn(line, inline.index, 0, `${field}, `)] }];
  }
  return [];
}

/** Replaces a word of a selector, if it is written out exactly once. */
export function respell(lines: readonly Line[], from: string, to: string): Fix[] {
  const places = lines.flatMap((line) =>
    [...line.text.matchAll(/[\w./-]+/g)]
      .filter(([word]) => word === from)
      .map(({ index }) => replaceIn(line, index, from.length, to)),
  );
  return places.length === 1 && /^[\w./-]+$/.test(to) ? [{ title: `Change ${from} to ${to}`, edits: places }] : [];
}
