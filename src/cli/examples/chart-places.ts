import { diffArrays } from "diff";
import type { Files } from "../../kube/source.ts";
import { isHelmOutput, templateOf } from "../../scenario/charts.ts";
import type { Finding } from "../../trace/finding.ts";

/** The file on disk that a path stands for. */
export function fileOnDisk(path: string, files: Files): string {
  if (!isHelmOutput(path)) return path;
  const template = templateOf(path);
  return [template, template.replace(/\.yaml$/, "")].find((each) => files.has(each)) ?? path;
}

/** The line of a template that a line of its output came from. One that an action made is at or after that action. */
function lineInTemplate(template: string, output: string, line: number): number {
  const linesOf = (text: string): string[] => text.split("\n").map((each) => each.trim());
  let [written, printed, replaced] = [1, 1, 0];
  for (const { added, removed, count } of diffArrays(linesOf(template), linesOf(output), { maxEditLength: 4000 }) ??
    []) {
    if (!removed && line < printed + count)
      return added
        ? written - replaced + Math.max(0, Math.min(line - printed, replaced - 1))
        : written + line - printed;
    if (!added) written += count;
    if (!removed) printed += count;
    replaced = removed ? count : 0;
  }
  return 1;
}

/** A place in what helm printed, as a place in the chart's own files. */
export function placeOnDisk<T extends Pick<Finding, "file" | "line">>(place: T, files: Files): T {
  const file = place.file && fileOnDisk(place.file, files);
  if (!file || !place.file || file === place.file) return place;
  const line = lineInTemplate(files.get(file) ?? "", files.get(place.file) ?? "", place.line ?? 1);
  return { ...place, file, line, column: undefined, fixes: undefined };
}
