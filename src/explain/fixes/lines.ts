import { type Files, InputError, type SourceRange, type TextEdit } from "../../kube/source.ts";
import type { Fix } from "../../trace/finding.ts";

export interface Line {
  readonly file: string;
  readonly number: number;
  /** The offset of its first character. */
  readonly start: number;
  readonly text: string;
  readonly ending: string;
}

/** The lines of a range. One that has no end is taken to run for this many more. */
export function linesOf(files: Files, range: SourceRange | undefined, more = 0): Line[] {
  if (!range) return [];
  const last = Math.max(range.endLine ?? 0, range.line + more);
  const lines: Line[] = [];
  let number = 0;
  for (const match of (files.get(range.file) ?? "").matchAll(/([^\n]*?)(\r?\n|$)/g)) {
    if (++number > last) break;
    if (number >= range.line)
      lines.push({ file: range.file, number, start: match.index, text: match[1] ?? "", ending: match[2] || "\n" });
  }
  return lines;
}

export function replaceIn(line: Line, column: number, length: number, text: string): TextEdit {
  return { file: line.file, start: line.start + column, end: line.start + column + length, text };
}

/** No fix, when the file is written in a way that cannot be edited safely. */
export function offer(title: string, edit: () => readonly TextEdit[]): Fix[] {
  try {
    const edits = edit();
    return edits.length > 0 ? [{ title, edits }] : [];
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}
