import { diffArrays } from "diff";
import type { Files, SourceRange } from "../kube/source.ts";

/** Files that differ by more lines than this have little to say about where a line went. */
const MOST_EDITS = 2000;

/** For each old line, the new line that it became, or that stands where it was. */
function lineMap(before: string, after: string): number[] {
  const lines: number[] = [];
  let line = 1;
  const [old = [], now = []] = [before, after].map((text) => text.split(/\r?\n/));
  for (const { added, removed, count } of diffArrays(old, now, { maxEditLength: MOST_EDITS }) ?? []) {
    for (let i = 0; i < count; i++) {
      if (!added) lines.push(Math.min(line, now.length));
      if (!removed) line++;
    }
  }
  return lines;
}

/** Follows places in the old files into the new. A file that is gone has none. */
export function lineFollower(before: Files, after: Files): (range: SourceRange | undefined) => SourceRange | undefined {
  const maps = new Map<string, number[]>();
  return (range) => {
    const text = range && after.get(range.file);
    if (!range || text === undefined) return undefined;
    const lines = maps.get(range.file) ?? lineMap(before.get(range.file) ?? "", text);
    maps.set(range.file, lines);
    return { file: range.file, line: lines[range.line - 1] ?? 1 };
  };
}
