import type { Files, SourceRange } from "../kube/source.ts";

export interface Line {
  readonly file: string;
  readonly number: number;
  /** The offset of its first character. */
  readonly start: number;
  readonly text: string;
  readonly ending: string;
}

export function linesOf(files: Files, range: SourceRange | undefined): Line[] {
  if (!range) return [];
  const text = files.get(range.file) ?? "";
  const lines: Line[] = [];
  for (let number = 1, start = 0; number <= (range.endLine ?? range.line) && start < text.length; number++) {
    const end = text.indexOf("\n", start) + 1 || text.length;
    if (number >= range.line) {
      const whole = text.slice(start, end);
      const ending = whole.endsWith("\r\n") ? "\r\n" : "\n";
      lines.push({ file: range.file, number, start, text: whole.replace(/\r?\n$/, ""), ending });
    }
    start = end;
  }
  return lines;
}

/** The line of a range that sets the field at this path. Each key is sought from the line of the one before. */
export function fieldLine(files: Files, range: SourceRange | undefined, path: readonly unknown[]): Line | undefined {
  const lines = linesOf(files, range);
  let [from, found] = [0, -1];
  for (const key of path.filter((segment) => typeof segment === "string")) {
    found = lines.findIndex(({ text }, index) => index >= from && keysIn(text).includes(key));
    from = Math.max(from, found);
  }
  return lines[found];
}

function keysIn(text: string): string[] {
  return [...text.matchAll(/(?<![\w./-])[\w./-]+(?=["']?\s*[:=])/g)].map(([key]) => key);
}

export function rangeOf(line: Line | undefined): SourceRange | undefined {
  return line && { file: line.file, line: line.number };
}
