import type { Path } from "../../kube/json.ts";
import type { Locator, SourceRange } from "../../kube/source.ts";
import type { Span } from "./rendering.ts";

const SEPARATOR = "\n---\n";

/** A piece of template text, and where the user wrote it. */
export interface Part {
  readonly text: string;
  locate(line: number, column?: number): SourceRange;
}

/** The one text that upstream parses, and the way back from it to the user's files. */
export interface Template {
  readonly text: string;
  locate(span: Span): SourceRange | undefined;
}

export function partInString(text: string, locator: Locator, path: Path): Part {
  return { text, locate: (line, column) => locator.locateInString(path, line, column) };
}

export function partInFile(text: string, file: string): Part {
  return { text, locate: (line, column) => (column === undefined ? { file, line } : { file, line, column }) };
}

/** Puts a `---` line between the parts, or after each of them. */
export function joinParts(parts: readonly Part[], separator: "between" | "after"): Template {
  let next = 1;
  const placed = parts.map((part) => {
    const [first, lines] = [next, part.text.split("\n").length];
    next += lines + 1;
    return { part, first, written: part.text.endsWith("\n") ? Math.max(1, lines - 1) : lines };
  });
  const locate = (line: number, column?: number): SourceRange | undefined => {
    const found = placed.findLast(({ first }) => first <= line);
    if (found === undefined) return undefined;
    // A separator, and the end of the text, belong to the last line that the user wrote before them.
    const own = line - found.first + 1;
    return own > found.written ? found.part.locate(found.written) : found.part.locate(own, column);
  };
  const texts = parts.map((part) => part.text);
  return {
    text: separator === "between" ? texts.join(SEPARATOR) : texts.map((text) => text + SEPARATOR).join(""),
    locate(span) {
      const start = locate(span.line, span.column);
      if (start === undefined || span.endLine === undefined) return start;
      const end = locate(span.endLine, span.endColumn);
      if (end?.file !== start.file || end.line < start.line) return start;
      const endColumn = span.endColumn === undefined ? end.endColumn : end.column;
      return { ...start, endLine: end.line, endColumn };
    },
  };
}
