import { printFieldPath } from "../kube/field-path/syntax.ts";
import { jsonEqual, type Path, valueAt } from "../kube/json.ts";
import type { SourceRange } from "../kube/source.ts";
import { type Evidence, type ReconcileRun, type StepRun, stepRange } from "./evidence.ts";
import { fieldLine, rangeOf } from "./lines.ts";

/** The step that gave a field of the XR's status its final value, and where. */
export function statusWriter(
  { files }: Evidence,
  { steps }: ReconcileRun,
  path: Path,
): { readonly step: StepRun; readonly range?: SourceRange } | undefined {
  const step = steps.findLast(({ final: { request, response } }) => {
    const [before, after] = [request, response].map((message) =>
      valueAt(message?.desired?.composite?.resource, ...path),
    );
    return after !== undefined && !jsonEqual(before, after);
  });
  if (!step) return undefined;
  const { patches = [], status = [] } = step.final.notes ?? {};
  const field = printFieldPath(path);
  const patch = patches.findLast(
    ({ to, outcome }) =>
      outcome === "applied" && to.object === "desired XR" && (to.path.startsWith(field) || field.startsWith(to.path)),
  );
  const [line] = status.toReversed().flatMap((range) => fieldLine(files, range, path) ?? []);
  return { step, range: patch?.range ?? rangeOf(line) ?? status.at(-1) ?? stepRange(step) };
}
