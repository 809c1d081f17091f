import type { Json } from "../../kube/json.ts";
import type { Entry, ListNode, MapNode, Span, YamlNode } from "../../kube/yaml/node.ts";
import type { Splice } from "./raw.ts";
import { afterKey, block, inline, literal, needsLines, quoted, type Style } from "./spelling.ts";

export type Collection = MapNode | ListNode;

function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
}

function lineEnd(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  return end === -1 ? text.length : end;
}

function columnOf(text: string, offset: number): number {
  return offset - lineStart(text, offset);
}

function insertion(at: number, text: string): Splice {
  return { start: at, end: at, text };
}

function isBlockScalar(node: YamlNode): boolean {
  return node.type === "scalar" && (node.style === "literal" || node.style === "folded");
}

/** The ways to write a string as a `|` block in place of a node, which may or may not read back as that string. */
function asLiteral(text: string, parent: Collection, node: YamlNode, value: string): Splice {
  const outer = columnOf(text, parent.start);
  const [header = "", ...lines] = text.slice(node.start, node.end).split("\n");
  const end = lineEnd(text, node.end);
  const comment = isBlockScalar(node) ? header.replace(/^\S+/, "") : text.slice(node.end, end);
  const written = isBlockScalar(node) ? lines.find((line) => line.trim() !== "")?.search(/[^ ]/) : undefined;
  const indent =
    outer + Number(/^\S*?(\d)/.exec(isBlockScalar(node) ? header : "")?.[1] ?? (written ?? outer + 2) - outer);
  const spelled = literal(value, outer, indent, comment);
  // A block that keeps its final blank lines would also take those that follow it.
  const blanks = /^\|\d?\+/.test(spelled) ? (/^(?:\n[ \t]*(?=\n))*/.exec(text.slice(end))?.[0].length ?? 0) : 0;
  return { start: node.start, end: end + blanks, text: spelled + (end + blanks === text.length ? "\n" : "") };
}

/** Ways to replace the value of an entry, the most natural first. */
export function replacements(
  text: string,
  parent: Collection,
  { key, node }: Entry,
  value: Json,
  style: Style,
): Splice[] {
  const isEmpty = node.start === node.end;
  const keepsQuotes = typeof value === "string" && node.type === "scalar" && node.style === "double";
  const line = keepsQuotes ? quoted(value) : inline(value, style);
  const { start, end } = node;
  if (parent.flow) {
    const bare = key && isEmpty ? [{ start: key.end, end, text: `: ${line}` }] : [];
    return [...bare, { start, end, text: line }];
  }
  const isLines = typeof value === "string" && (value.includes("\n") || isBlockScalar(node)) && !isEmpty;
  const asBlock = isLines && node.type === "scalar" ? [asLiteral(text, parent, node, value)] : [];
  const wasFlow = (node.type === "map" || node.type === "list") && node.flow && needsLines(node.value);
  const wasInline = !isEmpty && (node.type === "scalar" || node.type === "alias" || node.flow);
  if (wasFlow || (wasInline && !needsLines(value))) {
    const comment = isBlockScalar(node) ? text.slice(start, lineEnd(text, start)).replace(/^\S+/, "") : "";
    return [...asBlock, { start, end, text: line + comment }];
  }
  if (!key) {
    const gap = text[start - 1] === " " ? "" : " ";
    const spelled = block(value, columnOf(text, start) + gap.length, style);
    return [{ start, end, text: gap + spelled + (text[end] === "#" ? " " : "") }];
  }
  const afterColon = text.indexOf(":", key.end) + 1;
  const spelled = afterKey(value, columnOf(text, parent.start), style);
  // A comment on the key's line stays on it.
  const isOneLine = !text.slice(afterColon, end).includes("\n");
  const rest = isOneLine ? text.slice(end, lineEnd(text, end)) : text.slice(afterColon, lineEnd(text, afterColon));
  const comment = /(?:^|\s+)#.*/.exec(rest)?.[0].replace(/^#/, " #") ?? "";
  const whole = spelled.startsWith("\n") ? comment + spelled : spelled + comment;
  return [{ start: afterColon, end: lineEnd(text, end), text: whole }];
}

/** The span of each entry that is written in the collection itself, from its key or dash. */
function spansOf(text: string, node: Collection): Span[] {
  if (node.type === "map") {
    return [...node.entries.values()]
      .flatMap(({ key, node: value, merged }) =>
        key && !merged ? [{ start: key.start, end: Math.max(key.end, value.end) }] : [],
      )
      .sort((a, b) => a.start - b.start);
  }
  if (node.flow) return [...node.items];
  const dash = /(?<=\n *)-/g;
  return node.items.map(({ end }, index) => {
    dash.lastIndex = node.items[index - 1]?.end ?? 0;
    return { start: index === 0 ? node.start : (dash.exec(text)?.index ?? end), end };
  });
}

/** Adds an entry to a collection that has some: a key at the end of a mapping, or an item before `index` of a list. */
export function addition(text: string, node: Collection, segment: string | number, value: Json, style: Style): Splice {
  const before = node.type === "list" ? node.items[Number(segment) - 1] : undefined;
  const isFirst = node.type === "list" && !before;
  if (node.flow) {
    const spelled =
      node.type === "map" ? `${inline(String(segment), style)}: ${inline(value, style)}` : inline(value, style);
    const last = before ?? spansOf(text, node).at(-1);
    if (isFirst) return insertion(node.start + 1, `${spelled}, `);
    const isMergedLast = node.type === "map" && [...node.entries.values()].some(({ merged }) => merged);
    if (!last || isMergedLast)
      return insertion(node.end - 1, `${/,\s*\}$/.test(text.slice(node.start, node.end)) ? "" : ","} ${spelled}`);
    const lead = text.slice(lineStart(text, last.start), last.start);
    return insertion(last.end, lead.trim() === "" ? `,\n${lead}${spelled}` : `, ${spelled}`);
  }
  const indent = columnOf(text, node.start);
  const spelled = block(node.type === "map" ? { [segment]: value } : [value], indent, style);
  const newLine = `\n${" ".repeat(indent)}`;
  return isFirst
    ? insertion(node.start, spelled + newLine)
    : insertion(lineEnd(text, (before ?? node).end), newLine + spelled);
}

/** Removes one entry of a collection that has others. */
export function removal(text: string, node: Collection, entry: Entry): Splice | undefined {
  const spans = spansOf(text, node);
  const index =
    node.type === "list" ? node.items.indexOf(entry.node) : spans.findIndex(({ start }) => start === entry.key?.start);
  const [previous, span, next] = [spans[index - 1], spans[index], spans[index + 1]];
  if (!span) return undefined;
  const ownsLine = text.slice(lineStart(text, span.start), span.start).trim() === "";
  if (!node.flow && ownsLine) {
    return { start: lineStart(text, span.start), end: Math.min(text.length, lineEnd(text, span.end) + 1), text: "" };
  }
  if (next) return { start: span.start, end: next.start, text: "" };
  return { start: previous?.end ?? span.start, end: span.end, text: "" };
}
