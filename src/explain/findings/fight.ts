import { printFieldPath } from "../../kube/field-path/syntax.ts";
import { isObject, type Json, jsonEqual, own, type Path, valueAt, without } from "../../kube/json.ts";
import { type Evidence, observedIn, type ReconcileRun, writerOf } from "../evidence.ts";
import { fieldLine, rangeOf } from "../lines.ts";
import { lasting, type Occurrence, type Report } from "../occurrence.ts";

/** Once is drift that Crossplane corrects, which is its job. */
const ROUNDS = 2;

/** Where two values differ. A list counts as one value. */
function changedPaths(before: Json | undefined, after: Json | undefined, path: Path): Path[] {
  if (!isObject(before) || !isObject(after)) return jsonEqual(before, after) ? [] : [path];
  if (before === after) return [];
  return Object.entries(before).flatMap(([key, value]) => changedPaths(value, own(after, key), [...path, key]));
}

/** The fields that something else changed since the last reconcile, and that this one changed back. */
function reverted({ reconcile, previous, steps: [first] }: ReconcileRun, name: string): Path[] {
  const [before, after] = [own(previous?.reconcile.composed, name), own(reconcile.composed, name)];
  const between = first && own(observedIn(first), name)?.resource;
  if (!before || !between) return [];
  return changedPaths(without(before, "status", "metadata"), between, []).filter((path) =>
    jsonEqual(valueAt(before, ...path), valueAt(after, ...path)),
  );
}

/** The part of `overwritten` that is about a Composition and another writer undoing each other. */
export function* fights(evidence: Evidence): Generator<Occurrence> {
  const rounds = new Map<string, number>();
  for (const run of evidence.reconciles) {
    for (const [name, outcome] of Object.entries(run.reconcile.applied ?? {})) {
      for (const path of outcome === "changed" ? reverted(run, name) : []) {
        const key = `${run.lane} ${name} ${path}`;
        rounds.set(key, (rounds.get(key) ?? 0) + 1);
        if (rounds.get(key) === ROUNDS) yield lasting(key, () => reportOf(evidence, run, name, path, rounds.get(key)));
      }
    }
  }
}

function reportOf({ files }: Evidence, run: ReconcileRun, name: string, path: Path, times = ROUNDS): Report {
  const { range, cell } = writerOf(run, name);
  const advice = Array.isArray(valueAt(own(run.reconcile.composed, name), ...path))
    ? "The list is applied whole, so each apply drops what the other added to its items. Write those values in the Composition too, or give the list merge keys in its CRD."
    : "Leave the field out, or write the value that is observed.";
  return {
    severity: "warning",
    message: `The Composition and another writer, such as the provider, keep overwriting ${printFieldPath(path)} of "${name}": it was changed and changed back ${times} times. ${advice}`,
    range: rangeOf(fieldLine(files, range, path)) ?? range,
    cell,
  };
}
