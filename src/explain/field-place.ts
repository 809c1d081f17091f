import { printFieldPath } from "../kube/field-path/syntax.ts";
import { type JsonObject, own, type Path, valueAt } from "../kube/json.ts";
import { pathText } from "../kube/schema/validate.ts";
import type { Files, SourceRange } from "../kube/source.ts";
import { cellOf, desiredAfter, type ReconcileRun, stepRange, writerOf } from "./evidence.ts";
import { fieldLine, type Line, linesOf, rangeOf } from "./lines.ts";
import type { Report } from "./occurrence.ts";

/** Where the user's code wrote a field. `line` is there only if it holds the field's own key, so that a fix can edit it. */
export interface FieldPlace extends Pick<Report, "range" | "cell"> {
  readonly line?: Line;
  /** The `toFieldPath` of the patch that wrote it. */
  readonly target?: Line;
}

const holds = ({ text }: Line, value: unknown): boolean =>
  typeof value !== "object" && value !== undefined && text.split(/[\s"',:={}[\]]+/).includes(String(value));

/** Code is not parsed here. Items of a list have the same keys, so they are told apart by their name and their value. */
function lineOf(files: Files, range: SourceRange | undefined, object: JsonObject, path: Path): Line | undefined {
  const item = path.findLastIndex((step) => typeof step === "number");
  const list = item < 0 ? undefined : fieldLine(files, range, path.slice(0, item));
  if (!list || !range) return fieldLine(files, range, path);
  const from = (line: Line): SourceRange => ({ ...range, line: line.number });
  const lines = linesOf(files, from(list));
  const named = lines.find((line) => holds(line, valueAt(object, ...path.slice(0, item + 1), "name")));
  if (item === path.length - 1) return named ?? lines.find((line) => holds(line, valueAt(object, ...path)));
  const key = String(path.at(-1));
  const exact = lines.filter((line) => line.text.includes(key) && holds(line, valueAt(object, ...path)));
  return (
    exact.find((line) => line.number >= (named?.number ?? 0)) ??
    exact.at(-1) ??
    fieldLine(files, from(named ?? list), path.slice(item + 1)) ??
    fieldLine(files, range, path)
  );
}

/** A field that the code does not spell out, such as a missing one, is shown at the nearest parent that it does. */
function placeIn(files: Files, range: SourceRange | undefined, object: JsonObject, path: Path): FieldPlace {
  for (let depth = path.length; depth > 0; depth--) {
    const part = path.slice(0, depth);
    const line = valueAt(object, ...part) === undefined ? undefined : lineOf(files, range, object, part);
    if (line) return { range: rangeOf(line), ...(depth === path.length && { line }) };
  }
  return {};
}

export function placeOfResourceField(files: Files, run: ReconcileRun, name: string, path: Path): FieldPlace {
  const { range, cell, step } = writerOf(run, name);
  const object = (step && own(desiredAfter(step), name)?.resource) ?? {};
  const written = placeIn(files, range, object, path);
  const field = printFieldPath(path);
  // A patch also makes the parents of its field, where the base does not have them.
  const writes = (to: string): boolean =>
    to === field || (!written.line && field !== "spec" && [".", "["].some((next) => to.startsWith(field + next)));
  const patch = step?.final.notes?.patches?.findLast(
    ({ resource, to, outcome }) => resource === name && outcome === "applied" && writes(to.path),
  );
  if (patch) return { range: patch.range, cell, target: fieldLine(files, patch.range, ["toFieldPath"]) };
  return { range, cell, ...written };
}

/** `step` is the first that wrote this field of the XR. */
export function placeOfXrField(files: Files, run: ReconcileRun, path: Path): FieldPlace & { readonly step?: string } {
  const writer = run.steps.find(
    ({ final }) => valueAt(final.response?.desired?.composite?.resource, ...path) !== undefined,
  );
  if (!writer) return {};
  const { patches, resources } = writer.final.notes ?? {};
  const file = resources?.[0]?.range?.file;
  const inline = writer.source?.locate([]);
  const code = file === undefined || file === inline?.file ? inline : { file, line: 1, endLine: Infinity };
  const patch = patches?.find(({ to }) => to.object.includes("XR") && to.path.startsWith(pathText(path)));
  const line = patch ? undefined : fieldLine(files, code, path);
  const range = patch?.range ?? rangeOf(line) ?? stepRange(writer);
  return { step: writer.step.name, cell: cellOf(writer), range, line };
}
