import type { Files, SourceRange } from "../../kube/source.ts";
import type { Edge } from "./graph.ts";

const FARTHEST = 200;
const OPENS = /\{\{-?\s*(?:if|with|range)\b/g;
const CLOSES = /\{\{-?\s*end\b/g;

/** The line of the nearest guard around a line: by `end`s in a template, and else by indentation. */
function guardAbove(lines: readonly string[], start: number): number {
  const indentOf = (line = ""): number => line.search(/\S/);
  let [closed, indent] = [0, indentOf(lines[start]) + 1];
  for (let at = start; at >= Math.max(0, start - FARTHEST); at--) {
    const line = lines[at] ?? "";
    closed += (line.match(CLOSES)?.length ?? 0) - (line.match(OPENS)?.length ?? 0);
    if (closed < 0) return at;
    if (line.includes("{{") || indentOf(line) < 0 || indentOf(line) >= indent) continue;
    if (/\b(?:if|elif|for)\s/.test(line)) return at;
    indent = indentOf(line);
  }
  return -1;
}

/** The line that makes an edge. */
export function placeOf(
  { range, narrowTo }: Pick<Edge, "range" | "narrowTo">,
  files: Files | undefined,
): SourceRange | undefined {
  if (range === undefined || narrowTo === undefined) return range;
  const lines = files?.get(range.file)?.split("\n") ?? [];
  const start = range.line - 1;
  const end = (range.endLine ?? 0) > range.line ? (range.endLine ?? 0) : start + FARTHEST;
  const key = narrowTo === "guard" ? undefined : narrowTo.findLast((each) => typeof each === "string");
  const sets = (line: string, at: number): boolean =>
    at >= start && at < end && line.split(/[^\w/-]+/).some((word) => word === key?.split(".").at(-1));
  const at = key === undefined ? guardAbove(lines, start) : lines.findIndex(sets);
  return at < 0 ? range : { file: range.file, line: at + 1 };
}
