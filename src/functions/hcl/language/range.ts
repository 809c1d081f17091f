import type { HclRange } from "./messages.ts";

/** Columns count grapheme clusters, as HCL's do. */
export interface Span {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

export function spanOf(range: HclRange): Span {
  const colon = range.lastIndexOf(":");
  const [line = 0, column = 0, third = 0, fourth] = range
    .slice(colon + 1)
    .split(/[,-]/)
    .map(Number);
  const [endLine, endColumn] = fourth === undefined ? [line, third] : [third, fourth];
  return { file: range.slice(0, Math.max(colon, 0)), line, column, endLine, endColumn };
}
