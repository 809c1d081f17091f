import type { Locator, SourceRange } from "../../../kube/source.ts";
import type { TxtarSection } from "../../../scenario/txtar.ts";
import type { HclRange } from "../language/messages.ts";
import { type Span, spanOf } from "../language/range.ts";
import { firstOfEachName } from "../module.ts";

interface Section {
  readonly firstLine: number;
  readonly lines: readonly string[];
}

/** Takes HCL's ranges, which count from each txtar header, to the user's own file. */
export class SourceMap {
  private readonly input: Locator;
  private readonly sections = new Map<string, Section>();
  private readonly located = new Map<HclRange, SourceRange>();

  constructor(input: Locator, sections: readonly TxtarSection[]) {
    this.input = input;
    for (const [name, { line, text }] of firstOfEachName(sections)) {
      this.sections.set(name, { firstLine: line, lines: text.replace(/\n$/, "").split("\n") });
    }
  }

  /** Undefined for code that is not the user's. */
  locate(range: HclRange | undefined): SourceRange | undefined {
    if (range === undefined) return undefined;
    const known = this.located.get(range);
    if (known) return known;
    const found = this.find(range);
    if (!found) return undefined;
    const { section, span } = found;
    const start = this.input.locateInString(["hcl"], section.firstLine + span.line - 1, span.column);
    const end = this.input.locateInString(["hcl"], section.firstLine + span.endLine - 1, span.endColumn);
    const located = end.file === start.file ? { ...start, endLine: end.line, endColumn: end.column } : start;
    this.located.set(range, located);
    return located;
  }

  text(range: HclRange): string {
    const found = this.find(range);
    if (!found) return "";
    const { line, column, endLine, endColumn } = found.span;
    const lines = found.section.lines.slice(line - 1, endLine);
    return lines
      .map((text, i) => text.slice(i === 0 ? column - 1 : 0, i === lines.length - 1 ? endColumn - 1 : undefined))
      .join("\n");
  }

  /** The span in UTF-16 columns, and never past the section's last line. */
  private find(range: HclRange): { readonly section: Section; readonly span: Span } | undefined {
    const span = spanOf(range);
    const section = this.sections.get(span.file);
    if (!section) return undefined;
    const place = (line: number, column: number): [number, number] => {
      const text = section.lines[line - 1];
      if (text === undefined) return [section.lines.length, (section.lines.at(-1)?.length ?? 0) + 1];
      return [line, utf16Column(text, column)];
    };
    const [line, column] = place(span.line, span.column);
    const [endLine, endColumn] = place(span.endLine, span.endColumn);
    return { section, span: { file: span.file, line, column, endLine, endColumn } };
  }
}

let graphemes: Intl.Segmenter | undefined;

function utf16Column(line: string, column: number): number {
  if (!/[\u0300-\uffff]/.test(line)) return column;
  graphemes ??= new Intl.Segmenter("en");
  let count = 0;
  for (const { index } of graphemes.segment(line)) if (++count === column) return index + 1;
  return line.length + 1;
}
