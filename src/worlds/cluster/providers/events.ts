import { AVAILABLE, CREATING } from "../../../crossplane/readiness.ts";
import { CONNECTION_SECRET_TYPE, connectionSecretOf } from "../../../crossplane/secrets.ts";
import { conditionOf, timestamp, withConditions } from "../../../kube/conditions.ts";
import { type JsonObject, valueAt } from "../../../kube/json.ts";
import { bareObject, controllerReference, withMetadata } from "../../../kube/metadata.ts";
import type { TimelineEvent } from "../../../scenario/scenario.ts";
import { mergePatch } from "../api/merge.ts";
import type { Cluster } from "../cluster.ts";

export type ProviderEvent = Extract<TimelineEvent, { type: "provider" }>;

export const MANAGER = "provider";

/** Says whether the object has a connection Secret to write to. */
export function writeConnectionSecret(
  { server }: Cluster,
  object: JsonObject,
  stringData: Readonly<Record<string, string>>,
): boolean {
  const reference = connectionSecretOf(object);
  if (!reference?.name) return false;
  const identity = server.catalog.placed(reference);
  const fresh = withMetadata(
    { ...bareObject(identity), type: CONNECTION_SECRET_TYPE },
    { ownerReferences: [controllerReference(object)] },
  );
  server.overwrite({ ...(server.store.get(identity) ?? fresh), stringData }, MANAGER);
  return true;
}

/** Writes the event's connection details, and gives back the object with the rest of the event in it. */
export function withEvent(cluster: Cluster, object: JsonObject, event: ProviderEvent): JsonObject {
  const { status, annotations, ready, connectionDetails } = event;
  if (connectionDetails) writeConnectionSecret(cluster, object, connectionDetails);
  const changed = mergePatch(object, { ...(status && { status }), ...(annotations && { metadata: { annotations } }) });
  if (ready === undefined) return changed;
  return withConditions(changed, {
    ...(ready ? AVAILABLE : CREATING),
    lastTransitionTime: timestamp(cluster.clock.now),
  });
}

/** Whether an event makes its resource Ready. Undefined if it leaves the conditions alone. */
export function readinessSetBy({ ready, status }: ProviderEvent): boolean | undefined {
  if (ready !== undefined || status === undefined || valueAt(status, "conditions") === undefined) return ready;
  return conditionOf({ status }, "Ready")?.status === "True";
}
