import { conditionOf } from "../../kube/conditions.ts";
import { healthyStatus } from "../../kube/healthy-status.ts";
import { identityOf } from "../../kube/identity.ts";
import { type JsonObject, jsonEqual, listAt, mapValues, stringAt, valueAt } from "../../kube/json.ts";
import { sortedEntries } from "../../kube/order.ts";
import type { Reconcile } from "../../trace/trace.ts";

/** What a `provider` event says to make this resource ready. */
export function readyFields(object: JsonObject | undefined): JsonObject {
  const status = object && healthyStatus(object);
  return status ? { ready: true, status } : { ready: true };
}

/** Counts that say what is wanted, and not what is up. */
const WANTED = ["observedGeneration", "replicas", "desiredNumberScheduled", "desiredReplicas"];

/** Kubernetes' own kinds are judged by their counts, phase and conditions, so "not ready" must take those back. */
export function unreadyStatus(object: JsonObject | undefined): JsonObject {
  return mapValues((object && healthyStatus(object)) ?? {}, (value, field) => {
    if (field === "conditions")
      return listAt(value).map((each) => ({ type: stringAt(each, "type") ?? "", status: "False" }));
    if (typeof value === "number") return WANTED.includes(field) ? value : 0;
    return field === "phase" && object?.kind !== "Namespace" ? "Pending" : null;
  });
}

function isMarkedReady(object: JsonObject): boolean {
  const counts = Object.entries(healthyStatus(object) ?? {}).filter(([field]) => field !== "conditions");
  return (
    conditionOf(object, "Ready")?.status === "True" &&
    counts.every(([field, value]) => jsonEqual(valueAt(object, "status", field), value))
  );
}

/**
 * The composed resources that a provider could still make ready. That leaves out those that the pipeline already
 * counts as ready, and nested XRs, whose readiness is their own Composition's to decide.
 */
export function unready({ composed, steps }: Reconcile, xrKinds: ReadonlySet<string>): [string, JsonObject][] {
  const desired = steps.at(-1)?.passes.at(-1)?.response?.desired?.resources;
  return sortedEntries(composed).filter(([name, object]) => {
    const { apiVersion, kind } = identityOf(object);
    return (
      !isMarkedReady(object) &&
      stringAt(desired, name, "ready") !== "READY_TRUE" &&
      !xrKinds.has(`${apiVersion} ${kind}`)
    );
  });
}
