import { displayName, identityOf } from "../../kube/identity.ts";
import { type JsonObject, listAt, own, stringAt } from "../../kube/json.ts";
import { desiredAfter, type Evidence, lastStep, observedIn, type StepRun, stepRange } from "../evidence.ts";
import type { Occurrence, Report } from "../occurrence.ts";
import { causeOf } from "./deletion-cause.ts";

export function* willDelete(evidence: Evidence): Generator<Occurrence> {
  for (const run of evidence.reconciles) {
    const last = lastStep(run);
    if (!last || (run.reconcile.error !== undefined && run.reconcile.deleted.length === 0)) continue;
    for (const [name, { resource = {} }] of Object.entries(observedIn(last))) {
      if (!own(desiredAfter(last), name))
        yield { key: `${run.lane} ${name}`, standing: true, report: () => reportOf(evidence, last, name, resource) };
    }
  }
}

function isOrphaned(object: JsonObject): boolean {
  const policies = listAt(object, "spec", "managementPolicies");
  const onlyCreates = policies.includes("Create") && !policies.includes("Delete") && !policies.includes("*");
  return onlyCreates || stringAt(object, "spec", "deletionPolicy") === "Orphan";
}

function reportOf({ trace, scenario }: Evidence, last: StepRun, name: string, object: JsonObject): Report {
  const { reconcile } = last.run;
  const { why, accidental, range, cell } = causeOf(trace, last, name, object);
  const identity = displayName(identityOf(object));
  const requested =
    !accidental &&
    trace.timeline?.some(({ at, type }) => at <= reconcile.at && at > 0 && (type === "apply" || type === "delete"));
  const advice = accidental ? " To keep it, also produce it whenever it is already observed." : "";
  const fate = reconcile.deleted.includes(name)
    ? `"${name}" (${identity}) exists and is deleted, because ${why}.${advice}${isOrphaned(object) ? " Its policies leave the external resource behind, and nothing will remove that." : ""}`
    : `"${name}" (${identity}) exists but is no longer desired, because ${why}. Crossplane would delete it if it had created it, and spares this one only for its lack of a controller reference.`;
  const source = scenario.observed.find((document) => displayName(identityOf(document.object)) === identity);
  return {
    severity: requested ? "info" : "warning",
    message: fate,
    range:
      range ?? source?.locate([]) ?? stepRange(last.run.steps.find(({ step }) => step.name === cell?.step) ?? last),
    cell,
  };
}
