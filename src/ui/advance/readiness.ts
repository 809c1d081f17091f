import { conditionOf } from "../../kube/conditions.ts";
import { identityOf } from "../../kube/identity.ts";
import { type Json, type JsonObject, jsonEqual, stringAt, valueAt } from "../../kube/json.ts";
import { sortedEntries } from "../../kube/order.ts";
import type { Reconcile } from "../../trace/trace.ts";

const ADDRESS: JsonObject = { loadBalancer: { ingress: [{ ip: "192.0.2.1" }] } };

const holds = (type: string): Json => [{ type, status: "True", reason: type }];

/** Kubernetes' own kinds have no Ready condition. This is the status that their controllers write instead. */
const HEALTHY = new Map<string, (replicas: Json, object: JsonObject) => JsonObject | undefined>([
  [
    "apps/v1 Deployment",
    (n) => ({
      replicas: n,
      updatedReplicas: n,
      readyReplicas: n,
      availableReplicas: n,
      conditions: holds("Available"),
    }),
  ],
  [
    "apps/v1 StatefulSet",
    (n) => ({ replicas: n, readyReplicas: n, currentReplicas: n, currentRevision: "1", updateRevision: "1" }),
  ],
  [
    "apps/v1 DaemonSet",
    () => ({ desiredNumberScheduled: 1, numberReady: 1, updatedNumberScheduled: 1, numberAvailable: 1 }),
  ],
  ["batch/v1 Job", () => ({ succeeded: 1, conditions: holds("Complete") })],
  ["v1 PersistentVolumeClaim", () => ({ phase: "Bound" })],
  ["v1 Service", (_, object) => (stringAt(object, "spec", "type") === "LoadBalancer" ? ADDRESS : undefined)],
  ["networking.k8s.io/v1 Ingress", () => ADDRESS],
]);

function healthyStatus(object: JsonObject | undefined): JsonObject | undefined {
  const { apiVersion, kind } = identityOf(object);
  return object && HEALTHY.get(`${apiVersion} ${kind}`)?.(valueAt(object, "spec", "replicas") ?? 1, object);
}

/** What a `provider` event says to make this resource ready. */
export function readyFields(object: JsonObject | undefined): JsonObject {
  const status = healthyStatus(object);
  return status ? { ready: true, status } : { ready: true };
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
