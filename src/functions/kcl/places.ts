import type { Files, Locator, SourceRange } from "../../kube/source.ts";
import { IN_SCENARIO, INLINE } from "./engine.ts";
import type { Place } from "./outline/tree.ts";

const SOURCE = ["spec", "source"];

/** Where a place is in the user's files. One in the module cache is shown at the step's `source`. */
export function rangeOf({ file, at: [line, column, endLine, endColumn] }: Place, input: Locator): SourceRange {
  const hasEnd = endLine > line || endColumn > column;
  if (file.startsWith(IN_SCENARIO)) {
    const start = { file: file.slice(IN_SCENARIO.length), line, column: column + 1 };
    return hasEnd ? { ...start, endLine, endColumn: endColumn + 1 } : start;
  }
  if (file !== INLINE) return input.locate(SOURCE);
  const start = input.locateInString(SOURCE, line, column + 1);
  const end = hasEnd && input.locateInString(SOURCE, endLine, endColumn + 1);
  return end ? { ...start, endLine: end.line, endColumn: end.column } : start;
}

/** Gives the code at a place, on one line. */
export function codeReader(inline: string, files: Files): (place: Place) => string {
  const split = new Map<string, string[]>();
  return ({ file, at: [line, column, endLine, endColumn] }) => {
    const all =
      split.get(file) ?? (file === INLINE ? inline : (files.get(file.slice(IN_SCENARIO.length)) ?? "")).split(/\r?\n/);
    split.set(file, all);
    const lines = all
      .slice(line - 1, endLine)
      .map((text, index) =>
        [...text].slice(index === 0 ? column : 0, index === endLine - line ? endColumn : undefined).join(""),
      );
    return lines.map((text) => text.trim()).join(" ");
  };
}
