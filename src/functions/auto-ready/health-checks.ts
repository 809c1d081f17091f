import { type Json, type JsonObject, listAt, stringAt, valueAt } from "../../kube/json.ts";

/** Says what the object still lacks, as a phrase, or nothing when it is healthy. */
type HealthCheck = (object: JsonObject) => string | undefined;

function count(object: JsonObject, ...path: readonly string[]): number | undefined {
  const value = valueAt(object, ...path);
  return typeof value === "number" ? Math.trunc(value) : undefined;
}

/** The types of the conditions that are True, in order. */
function trueConditions(object: JsonObject): string[] {
  return listAt(object, "status", "conditions")
    .filter((condition: Json) => stringAt(condition, "status") === "True")
    .map((condition) => stringAt(condition, "type") ?? "");
}

function lacksCondition(object: JsonObject, type: string): string | undefined {
  return trueConditions(object).includes(type) ? undefined : `its ${type} condition is not True`;
}

function lacksCounts(object: JsonObject, wanted: number, ...fields: readonly string[]): string | undefined {
  const field = fields.find((name) => count(object, "status", name) !== wanted);
  if (field === undefined) return undefined;
  const found = count(object, "status", field);
  return found === undefined ? `it has no status.${field}` : `its status.${field} is ${found}, not ${wanted}`;
}

/** The first True condition among these decides. */
function firstCondition(good: readonly string[], bad: readonly string[]): HealthCheck {
  return (object) => {
    const type = trueConditions(object).find((found) => good.includes(found) || bad.includes(found));
    if (type === undefined) return `it has no True ${good.join(" or ")} condition`;
    return good.includes(type) ? undefined : `its ${type} condition is True`;
  };
}

const replicas = (object: JsonObject): number => count(object, "spec", "replicas") ?? 1;
const phase = (object: JsonObject): string => stringAt(object, "status", "phase") || "not set";
const exists: HealthCheck = () => undefined;

const loadBalancer: HealthCheck = (object) =>
  listAt(object, "status", "loadBalancer", "ingress").length > 0 ? undefined : "its load balancer has no address";

const pod: HealthCheck = (object) => {
  if (phase(object) === "Succeeded") return undefined;
  if (phase(object) !== "Running") return `its phase is ${phase(object)}`;
  if (stringAt(object, "spec", "restartPolicy") !== "Always") return "it has not run to completion";
  return lacksCondition(object, "Ready");
};

const statefulSet: HealthCheck = (object) => {
  const revision = stringAt(object, "status", "currentRevision");
  const updated = revision !== undefined && revision === stringAt(object, "status", "updateRevision");
  const lack = lacksCounts(object, replicas(object), "readyReplicas", "currentReplicas");
  return lack ?? (updated ? undefined : "its status.currentRevision is not its status.updateRevision");
};

const daemonSet: HealthCheck = (object) => {
  const wanted = count(object, "status", "desiredNumberScheduled");
  if (wanted === undefined) return "it has no status.desiredNumberScheduled";
  return lacksCounts(object, wanted, "numberReady", "updatedNumberScheduled", "numberAvailable");
};

const replicaSet: HealthCheck = (object) => {
  if ((count(object, "status", "observedGeneration") ?? 0) < (count(object, "metadata", "generation") ?? 0)) {
    return "its status.observedGeneration is behind its generation";
  }
  if (trueConditions(object).includes("ReplicaFailure")) return "its ReplicaFailure condition is True";
  const available = count(object, "status", "availableReplicas") ?? 0;
  return available >= replicas(object) ? undefined : `${available} of its ${replicas(object)} replicas are available`;
};

const cronJob: HealthCheck = (object) => {
  if (valueAt(object, "spec", "suspend") === true) return undefined;
  const time = (field: string): number => Date.parse(stringAt(object, "status", field) ?? "");
  if (Number.isNaN(time("lastScheduleTime"))) return "it has never been scheduled";
  const healthy =
    listAt(object, "status", "active").length > 0 || time("lastSuccessfulTime") >= time("lastScheduleTime");
  return healthy ? undefined : "its last job did not succeed";
};

const AUTOSCALER_FAULTS = ["FailedGetScale", "FailedUpdateScale", "FailedGetResourceMetric", "InvalidSelector"];

/** By `apiVersion kind`. */
export const HEALTH_CHECKS: ReadonlyMap<string, HealthCheck> = new Map<string, HealthCheck>([
  ["v1 ConfigMap", exists],
  ["v1 Namespace", exists],
  ["v1 Secret", exists],
  ["v1 ServiceAccount", exists],
  ["v1 Service", (object) => (stringAt(object, "spec", "type") === "LoadBalancer" ? loadBalancer(object) : undefined)],
  ["v1 PersistentVolumeClaim", (object) => (phase(object) === "Bound" ? undefined : `its phase is ${phase(object)}`)],
  ["v1 Pod", pod],
  [
    "apps/v1 Deployment",
    (object) =>
      lacksCounts(object, replicas(object), "updatedReplicas", "availableReplicas") ??
      lacksCondition(object, "Available"),
  ],
  ["apps/v1 StatefulSet", statefulSet],
  ["apps/v1 DaemonSet", daemonSet],
  ["apps/v1 ReplicaSet", replicaSet],
  ["batch/v1 Job", firstCondition(["Complete"], ["Failed", "Suspended"])],
  ["batch/v1 CronJob", cronJob],
  ["autoscaling/v2 HorizontalPodAutoscaler", firstCondition(["ScalingActive", "ScalingLimited"], AUTOSCALER_FAULTS)],
  ["networking.k8s.io/v1 Ingress", loadBalancer],
]);
