import { InputError, type TextEdit } from "../../kube/source.ts";
import type { Fix } from "../../trace/finding.ts";
import type { Line } from "../lines.ts";

export function replaceIn(line: Line, column: number, length: number, text: string): TextEdit {
  return { file: line.file, start: line.start + column, end: line.start + column + length, text };
}

/** Code inside a quoted string, where a new quote or line break would need escaping. */
export function isEscaped({ text }: Line): boolean {
  return text.includes("\\n");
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
