import { conditionOf } from "../../kube/conditions.ts";
import { displayName, identityOf } from "../../kube/identity.ts";
import { objectAt, own, stringAt, valueAt } from "../../kube/json.ts";
import { labelsOf } from "../../kube/metadata.ts";
import { isAnyOperation, pipelineSpecPath } from "../../kube/operation.ts";
import { givesUp } from "../../trace/operations.ts";
import { desiredAfter, type Evidence, lastStep, type ReconcileRun, type StepRun } from "../evidence.ts";
import { placeOfResourceField } from "../field-place.ts";
import { placeOfObject } from "../object-place.ts";
import { lasting, type Occurrence, once } from "../occurrence.ts";
import { excerpt, sentence } from "../wording.ts";

const CANNOT_APPLY = "cannot apply desired resource: ";

/** Upstream's error does not say which resource it was. It is the first that was not applied. */
function* failedApply({ files }: Evidence, run: ReconcileRun): Generator<Occurrence> {
  const { error, applied = {}, refusals } = run.reconcile;
  const last = lastStep(run);
  if (!last || !error?.startsWith(CANNOT_APPLY) || refusals?.length) return;
  const desired = desiredAfter(last);
  const name =
    Object.keys(desired)
      .sort()
      .find((key) => !own(applied, key)) ?? "";
  const identity = identityOf(own(desired, name)?.resource);
  const lacking = !identity.name ? "name" : error.includes("could not find") && !identity.namespace ? "namespace" : "";
  const advice = lacking && ` Give it metadata.${lacking}: an Operation fills in none.`;
  const message = `"${name}" cannot be applied: ${sentence(excerpt(error.slice(CANNOT_APPLY.length), 400))}${advice}`;
  const report = () => {
    const { range, cell } = placeOfResourceField(files, run, name, ["metadata"]);
    return { severity: "error" as const, message, range, cell };
  };
  yield { key: message, standing: run.standing, report };
}

/** None of the built-in functions' own packages declares the capability. A FunctionRevision says what is installed. */
function* undeclaredCapability({ scenario, releasesOf }: Evidence, { step, source }: StepRun): Generator<Occurrence> {
  const hasRevision = scenario.required.some(
    ({ object }) =>
      object.kind === "FunctionRevision" && labelsOf(object)["pkg.crossplane.io/package"] === step.functionRef,
  );
  if (step.builtIn === undefined || hasRevision) return;
  const message = `A cluster runs this step only if the function's package declares the "operation" capability, and that of ${step.builtIn}, at the modelled release, does not. Put the FunctionRevision of your package among the required resources to have that checked.`;
  const isPublished = releasesOf(step) !== undefined;
  yield once({ severity: isPublished ? "warning" : "info", message, range: source?.locate(["functionRef"]) });
}

/** With no attempt before it, nothing else says why the Operation failed. */
function* noRetriesLeft(evidence: Evidence, { reconcile, index, previous }: ReconcileRun): Generator<Occurrence> {
  if (!givesUp(reconcile)) return;
  const [kind = "", name = ""] = (reconcile.composition ?? "").split("/");
  const which = reconcile.operation?.createdBy ? `An Operation of ${kind} ${name}` : `Operation ${name}`;
  const message = `${which} gives up for good: ${reconcile.error}. Its retryLimit counts attempts, the first included.`;
  const path = [...pipelineSpecPath({ kind }), "retryLimit"];
  yield lasting(message, () => ({
    severity: previous ? "info" : "error",
    message,
    range: placeOfObject(evidence, { ...reconcile.xrKind, kind, namespace: "", name }, path).range,
    cell: { reconcile: index },
  }));
}

function* idleCreators(evidence: Evidence): Generator<Occurrence> {
  for (const { object, error } of evidence.trace.supporting ?? []) {
    const identity = identityOf(object);
    if (!isAnyOperation(identity)) continue;
    const name = displayName(identity);
    const watch = objectAt(object, "spec", "watch");
    const say = (severity: "error" | "warning", message: string): Occurrence =>
      lasting(message, () => ({
        severity,
        message,
        ...placeOfObject(evidence, identity, ["spec", watch ? "watch" : "schedule"]),
      }));
    if (error !== undefined) yield say("error", `${name} creates no Operation: ${sentence(excerpt(error, 400))}`);
    else if (valueAt(object, "status", "lastScheduleTime") !== undefined) continue;
    else if (conditionOf(object, "Synced")?.reason === "ReconcilePaused")
      yield say("warning", `${name} is paused, so it creates no Operation.`);
    else if (watch)
      yield say(
        "warning",
        `${name} creates no Operation, because no ${stringAt(watch, "kind")} matches. Put one among the required resources, or apply one in the timeline.`,
      );
    else yield say("warning", `${name} is not due before the run ends. Raise or remove "until" in scenario.yaml.`);
  }
}

export function* operationProblems(evidence: Evidence): Generator<Occurrence> {
  yield* idleCreators(evidence);
  for (const run of evidence.reconciles.filter(({ reconcile }) => reconcile.operation)) {
    yield* failedApply(evidence, run);
    yield* noRetriesLeft(evidence, run);
    if (evidence.trace.world === "cluster") for (const step of run.steps) yield* undeclaredCapability(evidence, step);
  }
}
