import { conditionOf } from "../../kube/conditions.ts";
import { displayName, identityOf } from "../../kube/identity.ts";
import { own } from "../../kube/json.ts";
import { groupKind } from "../../kube/metadata.ts";
import {
  cellOf,
  type Evidence,
  earlierThan,
  lastStep,
  observedIn,
  type ReconcileRun,
  type StepRun,
  stepRange,
  writerOf,
} from "../evidence.ts";
import { type Occurrence, once } from "../occurrence.ts";

/** Crossplane sets these itself, and skips a function's. */
export const RESERVED_CONDITIONS = ["Ready", "Synced", "Healthy"];

/** What a pipeline no longer asks for, and Crossplane never removes. */
export function* leftover({ reconciles }: Evidence): Generator<Occurrence> {
  for (const run of reconciles) {
    const last = run.reconcile.error === undefined ? lastStep(run) : undefined;
    if (!last) continue;
    yield* replacedKinds(last);
    if (!run.standing || !run.reconcile.composite) continue;
    yield* staleConditions(run);
    yield* staleConnectionKeys(last);
  }
}

/** For each word that a step gave in an earlier reconcile and none gives in this one, the step that gave it last. */
function dropped(run: ReconcileRun, wordsOf: (step: StepRun) => readonly string[]): Map<string, StepRun> {
  const current = new Set(run.steps.flatMap(wordsOf));
  const found = new Map<string, StepRun>();
  for (const earlier of earlierThan(run)) {
    for (const step of earlier.steps) {
      for (const word of wordsOf(step)) if (!current.has(word) && !found.has(word)) found.set(word, step);
    }
  }
  return found;
}

function* staleConditions(run: ReconcileRun): Generator<Occurrence> {
  for (const [type, step] of dropped(
    run,
    ({ final }) => final.response?.conditions?.map(({ type = "" }) => type) ?? [],
  )) {
    const condition = conditionOf(run.reconcile.composite, type);
    if (!condition || RESERVED_CONDITIONS.includes(type)) continue;
    yield once({
      // One that says all is well misleads less than a failure that is long over.
      severity: condition.status === "True" ? "info" : "warning",
      message: `${run.lane} keeps the condition ${type}=${condition.status}${condition.reason && ` (${condition.reason})`}, although step "${step.step.name}" no longer returns it: Crossplane never removes a condition. Return it in every case.`,
      range: stepRange(step),
      cell: cellOf(step),
    });
  }
}

function* staleConnectionKeys(last: StepRun): Generator<Occurrence> {
  const published = last.final.request.observed?.composite?.connectionDetails;
  for (const [key, step] of dropped(last.run, ({ final }) =>
    Object.keys(final.response?.desired?.composite?.connectionDetails ?? {}),
  )) {
    if (own(published, key) === undefined) continue;
    yield once({
      severity: "warning",
      message: `The connection Secret of ${last.run.lane} keeps the key ${key} with its old value, although step "${step.step.name}" no longer gives it: Crossplane never removes a key. Set it to an empty value, or delete the Secret.`,
      range: stepRange(step),
      cell: cellOf(step),
    });
  }
}

/** Garbage collection goes by resource name, so it spares an object whose name has passed to another kind. */
function* replacedKinds(last: StepRun): Generator<Occurrence> {
  const { composed, deleted, applied = {} } = last.run.reconcile;
  for (const name of Object.keys(applied)) {
    const [before, after] = [own(observedIn(last), name)?.resource, own(composed, name)];
    if (!before || !after || deleted.includes(name) || groupKind(identityOf(before)) === groupKind(identityOf(after)))
      continue;
    const { range, cell } = writerOf(last.run, name);
    yield once({
      severity: "warning",
      message: `${displayName(identityOf(before))} is left behind: "${name}" is now a ${groupKind(identityOf(after))}, and Crossplane deletes only what has lost its resource name. Give the new kind a new name, or delete the old object yourself.`,
      range,
      cell,
    });
  }
}
