import { lineStarts } from "../../kube/text.ts";
import type { Span } from "../../kube/yaml/node.ts";
import { LAST_APPLIED } from "../server-fields.ts";

/** A secret value, at offsets of the text that was searched. */
export interface Secret extends Span {
  readonly what: string;
  readonly value: string;
  readonly base64: boolean;
  readonly quoted: boolean;
}

const SECTION = /^(\s*(?:- )?"?)(data|stringData|connectionDetails)"?:[ \t]*/;
const ENTRY = /^\s*["']?([\w./-]+)["']?:[ \t]+(?=\S)/;
const FLOW_ENTRY = /([\w./-]+)["']?:\s*("[^"\\]*(?:\\.[^"\\]*)*"?|'[^']*'?|[^\s,{}][^,{}]*?(?=\s*(?:[,}]|$)))/dg;

/** Tells which sections of a document hold secrets. Another kind of object may only mention `kind: Secret`. */
function sectionTest(document: string): (name: string, indent: number) => boolean {
  const kinds = [...document.matchAll(/^([ \t{-]*)"?kind"?:[ \t]*["']?(\w*)/gm)].map(([, lead = "", kind]) => ({
    indent: lead.length,
    kind,
  }));
  const indents = new Set(kinds.filter(({ kind }) => kind === "Secret").map(({ indent }) => indent));
  const isOnlySecrets = indents.size > 0 && kinds.every(({ kind }) => kind === "Secret");
  const isTimeline = /^timeline:/m.test(document);
  return (name, indent) => isTimeline || (name !== "connectionDetails" && (isOnlySecrets || indents.has(indent)));
}

/**
 * The secrets in text that does not parse, such as a template or a file with a typo, going by its indentation. A value
 * with a template action in it is code, and stays.
 */
export function secretsInLines(text: string, { start, end }: Span): Secret[] {
  let offset = start;
  return text
    .slice(start, end)
    .split(/(?<=\n)(?=[ \t]*---)/)
    .flatMap((document) => {
      const base = offset;
      offset += document.length;
      return /Secret|connectionDetails/.test(document) ? secretsInDocumentLines(document, base) : [];
    });
}

function secretsInDocumentLines(document: string, base: number): Secret[] {
  const secrets: Secret[] = [];
  const starts = lineStarts(document);
  const isSecret = sectionTest(document);
  let section: { name: string; indent: number } | undefined;
  let block: { key: string; indent: number } | undefined;
  for (const [index, line] of document.split("\n").entries()) {
    const indent = line.search(/\S/);
    const add = (key: string, from: number, value: string): void => {
      const start = base + (starts[index] ?? 0) + from;
      const [what, base64] = [`Secret: ${section?.name ?? "metadata"}.${key}`, section?.name === "data"];
      if (!value.includes("{{"))
        secrets.push({ start, end: start + value.length, what, value, base64, quoted: value.startsWith('"') });
    };
    if (indent === -1 || /^\s*\{\{/.test(line)) continue;
    if (block && indent > block.indent) {
      add(block.key, indent, line.trim());
      continue;
    }
    block = undefined;
    if (line[indent] === "#") continue;
    if (section && indent <= section.indent && !line.startsWith("\t")) section = undefined;
    const opening = SECTION.exec(line);
    const entry = ENTRY.exec(line);
    const opened = { name: opening?.[2] ?? "", indent: opening?.[1]?.replace('"', "").length ?? 0 };
    if (opening && !section && isSecret(opened.name, opened.indent)) {
      section = opened;
      const rest = line.includes("{{") ? "" : line.slice(opening[0].length);
      for (const match of rest.matchAll(FLOW_ENTRY))
        add(match[1] ?? "", opening[0].length + (match.indices?.[2]?.[0] ?? 0), match[2] ?? "");
    } else if (entry && (section || entry[1] === LAST_APPLIED)) {
      const value = line
        .slice(entry[0].length)
        .trimEnd()
        .replace(/(?<="),$/, "");
      block = { key: entry[1] ?? "", indent };
      if (!/^[|>][-+\d]*(?:\s|$)/.test(value)) add(block.key, entry[0].length, value);
    } else if (section && /[^\s{}[\],]/.test(line) && !/:\s*$/.test(line)) add("(a line)", indent, line.trim());
  }
  return secrets;
}
