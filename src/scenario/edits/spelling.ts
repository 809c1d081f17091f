import { isObject, type Json } from "../../kube/json.ts";
import { plainValue } from "../../kube/yaml/scalars.ts";

/** How new text is written: as JSON, as YAML on one line, as YAML in blocks, or in blocks with short parts on one line. */
export type Style = "json" | "flow" | "block" | "compact";

const PLAIN = /^[\w/][\w./@-]*(?: [\w./@-]+)*$/;
const UNPRINTABLE = /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g;
const COMPACT_WIDTH = 90;

export function quoted(text: string): string {
  return JSON.stringify(text).replace(UNPRINTABLE, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** A value on one line. Keys stay in the order given, as people write them, which `printYaml` would sort. */
export function inline(value: Json, style: Style): string {
  if (Array.isArray(value)) return `[${value.map((item) => inline(item, style)).join(", ")}]`;
  if (isObject(value)) {
    return `{${Object.entries(value)
      .map(([key, item]) => `${inline(key, style)}: ${inline(item, style)}`)
      .join(", ")}}`;
  }
  if (typeof value !== "string") return JSON.stringify(value);
  const isPlain = style !== "json" && PLAIN.test(value) && plainValue(value) === value && !/^\d+-\d+-\d/.test(value);
  return isPlain ? value : quoted(value);
}

export function needsLines(value: Json): boolean {
  return typeof value === "object" && value !== null && Object.keys(value).length > 0;
}

/** A mapping or list in block style. The first line is not indented, as it goes where the cursor is. */
export function block(value: Json, indent: number, style: Style): string {
  if (!needsLines(value)) return inline(value, style);
  const lines = Array.isArray(value)
    ? value.map((item) => `- ${block(item, indent + 2, style)}`)
    : Object.entries(isObject(value) ? value : {}).map(
        ([key, item]) => `${inline(key, style)}:${afterKey(item, indent, style)}`,
      );
  return lines.join(`\n${" ".repeat(indent)}`);
}

/** What follows the colon of a key at this indent. */
export function afterKey(value: Json, indent: number, style: Style): string {
  const line = inline(value, style);
  const isShort = style === "compact" && isObject(value) && indent > 0 && line.length <= COMPACT_WIDTH;
  return !needsLines(value) || isShort ? ` ${line}` : `\n${" ".repeat(indent + 2)}${block(value, indent + 2, style)}`;
}

/** A `|` block under a parent at `outer`, whose lines are at `indent`. `comment` follows the header. */
export function literal(text: string, outer: number, indent: number, comment: string): string {
  const chomping = !text.endsWith("\n") ? (text === "" ? "" : "-") : text === "\n" || text.endsWith("\n\n") ? "+" : "";
  const indicator = /^\n* /.test(text) ? indent - outer : "";
  const lines = text === "" ? [] : text.replace(/\n$/, "").split("\n");
  return [`|${indicator}${chomping}${comment}`, ...lines.map((line) => line && " ".repeat(indent) + line)].join("\n");
}
