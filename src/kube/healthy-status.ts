import { groupOf, identityOf } from "./identity.ts";
import { type Json, type JsonObject, listAt, objectAt, stringAt, valueAt } from "./json.ts";

interface Subject {
  readonly object: JsonObject;
  readonly replicas: Json;
  readonly observedGeneration: Json;
  /** When the object was created. */
  readonly time: string;
  readonly holding: (...types: readonly string[]) => Json;
}

const ADDRESS: JsonObject = { loadBalancer: { ingress: [{ ip: "192.0.2.1", hostname: "lb.example.com" }] } };

const replicaSet = ({ replicas, observedGeneration }: Subject): JsonObject => ({
  observedGeneration,
  replicas,
  readyReplicas: replicas,
  availableReplicas: replicas,
});
const installed = ({ holding }: Subject): JsonObject => ({ conditions: holding("Installed", "Healthy") });

/** By `Kind.group`. */
const HEALTHY = new Map<string, (subject: Subject) => JsonObject | undefined>([
  ["Namespace.", () => ({ phase: "Active" })],
  ["PersistentVolume.", () => ({ phase: "Bound" })],
  [
    "PersistentVolumeClaim.",
    ({ object }) => ({
      phase: "Bound",
      accessModes: [...listAt(object, "spec", "accessModes")],
      capacity: objectAt(object, "spec", "resources", "requests") ?? {},
    }),
  ],
  [
    "Pod.",
    ({ object, holding }): JsonObject =>
      (stringAt(object, "spec", "restartPolicy") ?? "Always") === "Always"
        ? { phase: "Running", conditions: holding("PodScheduled", "Initialized", "ContainersReady", "Ready") }
        : { phase: "Succeeded" },
  ],
  ["ReplicationController.", replicaSet],
  ["Service.", ({ object }) => (stringAt(object, "spec", "type") === "LoadBalancer" ? ADDRESS : undefined)],
  [
    "Deployment.apps",
    (it) => ({ ...replicaSet(it), updatedReplicas: it.replicas, conditions: it.holding("Available", "Progressing") }),
  ],
  ["ReplicaSet.apps", replicaSet],
  [
    "StatefulSet.apps",
    (it) => {
      const revision = `${identityOf(it.object).name}-${it.observedGeneration}`;
      const counts = { ...replicaSet(it), currentReplicas: it.replicas, updatedReplicas: it.replicas };
      return { ...counts, currentRevision: revision, updateRevision: revision };
    },
  ],
  [
    "DaemonSet.apps",
    ({ observedGeneration }) => ({
      observedGeneration,
      desiredNumberScheduled: 1,
      currentNumberScheduled: 1,
      updatedNumberScheduled: 1,
      numberMisscheduled: 0,
      numberReady: 1,
      numberAvailable: 1,
    }),
  ],
  [
    "Job.batch",
    ({ object, time, holding }): JsonObject =>
      valueAt(object, "spec", "suspend") === true
        ? { conditions: holding("Suspended") }
        : {
            succeeded: valueAt(object, "spec", "completions") ?? 1,
            startTime: time,
            completionTime: time,
            conditions: holding("Complete"),
          },
  ],
  ["CronJob.batch", ({ time }) => ({ lastScheduleTime: time, lastSuccessfulTime: time })],
  [
    "HorizontalPodAutoscaler.autoscaling",
    ({ object, holding }) => {
      const replicas = valueAt(object, "spec", "minReplicas") ?? 1;
      return {
        currentReplicas: replicas,
        desiredReplicas: replicas,
        conditions: holding("AbleToScale", "ScalingActive"),
      };
    },
  ],
  ["Ingress.networking.k8s.io", () => ADDRESS],
  ["CustomResourceDefinition.apiextensions.k8s.io", ({ holding }) => ({ conditions: holding("Established") })],
  ["APIService.apiregistration.k8s.io", ({ holding }) => ({ conditions: holding("Available") })],
  ["Provider.pkg.crossplane.io", installed],
  ["Function.pkg.crossplane.io", installed],
  ["Configuration.pkg.crossplane.io", installed],
]);

/** Kubernetes' own kinds have no Ready condition. This is what their controllers report of a healthy one, if anything. */
export function healthyStatus(object: JsonObject): JsonObject | undefined {
  const { apiVersion, kind } = identityOf(object);
  return HEALTHY.get(`${kind}.${groupOf(apiVersion)}`)?.({
    object,
    replicas: valueAt(object, "spec", "replicas") ?? 1,
    observedGeneration: valueAt(object, "metadata", "generation") ?? 1,
    time: stringAt(object, "metadata", "creationTimestamp") ?? "2024-01-01T00:00:00Z",
    holding: (...types) => types.map((type) => ({ type, status: "True", reason: type })),
  });
}
