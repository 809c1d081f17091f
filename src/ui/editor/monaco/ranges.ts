import type { SourceRange } from "../../../kube/source.ts";
import { blockOf } from "../tabs.ts";
import { type Document, documentFor } from "./documents.ts";
import { monaco } from "./monaco.ts";

/** Where a place in a file is in the tab of code that is inlined in it. */
function withinBlock({ tab, model }: Document, range: SourceRange): SourceRange | undefined {
  const block = blockOf(tab);
  if (!block) return undefined;
  if (!block.lineForLine) return range.line === block.line ? { file: range.file, line: 1 } : undefined;
  const line = range.line - block.line + 1;
  const lines = model.getLineCount() - (model.getLineLength(model.getLineCount()) === 0 ? 1 : 0);
  if (line < 1 || line > lines) return undefined;
  const outer = documentFor({ file: tab.file }).model;
  const indent = outer.getLineLength(Math.min(range.line, outer.getLineCount())) - model.getLineLength(line);
  const shift = (value: number | undefined, by: number) => (value === undefined ? undefined : Math.max(1, value - by));
  return {
    file: range.file,
    line,
    column: shift(range.column, indent),
    endLine: shift(range.endLine, block.line - 1),
    endColumn: shift(range.endColumn, indent),
  };
}

/** A missing column is the start of the line's text, and a missing end is the end of that line. */
export function rangeIn(document: Document, source: SourceRange | undefined): monaco.Range | undefined {
  if (source?.file !== document.tab.file) return undefined;
  const range = document.tab.block === undefined ? source : withinBlock(document, source);
  if (!range) return undefined;
  const { model } = document;
  const clamp = (line: number) => Math.max(1, Math.min(line, model.getLineCount()));
  const line = clamp(range.line);
  const endLine = clamp(range.endLine ?? line);
  const column = range.column ?? Math.max(1, model.getLineFirstNonWhitespaceColumn(line));
  return model.validateRange(
    new monaco.Range(line, column, endLine, range.endColumn ?? model.getLineMaxColumn(endLine)),
  );
}
