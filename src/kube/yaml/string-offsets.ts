import { lineStarts } from "../text.ts";
import type { ScalarNode } from "./node.ts";

const ESCAPE = /\\(?:x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|[\s\S])/y;

function isBlank(character: string | undefined): boolean {
  return character === " " || character === "\t" || character === "\n" || character === "\r";
}

/** How many characters that are not blank an escape stands for. */
function escapeWeight(escaped: string): number {
  if (escaped.length === 2) return /[ntr \t\n]/.test(escaped.charAt(1)) ? 0 : 1;
  const code = Number.parseInt(escaped.slice(2), 16);
  return code > 0xffff ? 2 : Number(!isBlank(String.fromCharCode(code)));
}

/** Folding and quoting change only blanks and escapes, so the other characters of value and source pair up in order. */
function visibleOffsets(text: string, node: ScalarNode): number[] {
  const offsets: number[] = [];
  const quote = Number(node.style === "single" || node.style === "double");
  const isBlock = node.style === "literal" || node.style === "folded";
  let at = isBlock ? text.indexOf("\n", node.start) + 1 || node.end : node.start + quote;
  while (at < node.end - quote) {
    ESCAPE.lastIndex = at;
    const escaped = node.style === "double" && text[at] === "\\" ? ESCAPE.exec(text)?.[0] : undefined;
    const weight = escaped ? escapeWeight(escaped) : Number(!isBlank(text[at]));
    for (let i = 0; i < weight; i++) offsets.push(at);
    at += escaped?.length ?? (node.style === "single" && text[at] === "'" ? 2 : 1);
  }
  return offsets;
}

function literalMap(text: string, node: ScalarNode, value: string): (line: number, column: number) => number {
  const source = text.slice(node.start, node.end);
  const starts = lineStarts(source);
  const lines = value.split("\n");
  return (line, column) => {
    const start = starts[Math.max(1, line)];
    if (start === undefined) return node.end;
    const end = (starts[Math.max(1, line) + 1] ?? source.length + 1) - 1;
    const indent = Math.max(0, end - start - (lines[line - 1]?.length ?? 0));
    return node.start + Math.min(end, start + indent + column - 1);
  };
}

/** Maps a line and column of a string's value to an offset in its document's text. */
export function stringOffsets(text: string, node: ScalarNode): (line: number, column: number) => number {
  const value = String(node.value);
  if (node.style === "literal") return literalMap(text, node, value);
  const starts = lineStarts(value);
  const visible = visibleOffsets(text, node);
  const before = new Uint32Array(value.length + 1);
  for (let i = 0; i < value.length; i++) before[i + 1] = (before[i] ?? 0) + Number(!isBlank(value[i]));
  return (line, column) => {
    const start = starts[Math.max(1, line) - 1] ?? value.length;
    const end = (starts[Math.max(1, line)] ?? value.length + 1) - 1;
    const index = before[Math.min(end, start + column - 1)] ?? 0;
    // At the end of a line, the next visible character would be on another.
    const isPastLine = index === before[end] && index > (before[start] ?? 0);
    const offset = isPastLine ? undefined : visible[index];
    return offset ?? (visible[index - 1] ?? node.start) + 1;
  };
}
