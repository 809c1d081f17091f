import { type Condition, timestamp } from "../../kube/conditions.ts";
import { type Identity, identityOf } from "../../kube/identity.ts";
import { type JsonObject, objectAt, stringAt, without, withValue } from "../../kube/json.ts";
import { groupVersionKind, hasLabels, isTerminating, stringMapAt, uidOf, withMetadata } from "../../kube/metadata.ts";
import { WATCHED, withWatchedResource } from "../../kube/operation.ts";
import type { Environment } from "../controller.ts";
import { attempt, Failure } from "../failure.ts";
import { sha256Hex } from "../names.ts";
import { SYNCED } from "../readiness.ts";
import { isPaused, PAUSED, type Requeue, type Subject } from "../subject.ts";
import { keepHistory, makeRoom, newOperation, operationsOf } from "./history.ts";

const FINALIZER = "watchoperation.ops.crossplane.io";
const ACTIVE: Condition = { type: "Watching", status: "True", reason: "WatchActive" };

/** Whether an object of the watched kind is in the namespace, and has the labels, that `spec.watch` asks for. */
export function selects(watch: JsonObject, object: JsonObject, { namespace }: Identity): boolean {
  const wanted = stringAt(watch, "namespace");
  return (!wanted || !namespace || namespace === wanted) && hasLabels(object, stringMapAt(watch, "matchLabels"));
}

/** Creates one Operation for this version of a watched object, or for its deletion. Gives back its name. */
export async function operateOn(
  { client, now }: Environment,
  parent: JsonObject,
  watched: Identity,
): Promise<string | undefined> {
  if (isPaused(parent) || isTerminating(parent)) return undefined;
  const object = await client.get(watched);
  const operations = await operationsOf(client, parent);
  if (!makeRoom(client, parent, operations)) return undefined;

  const version = stringAt(object, "metadata", "resourceVersion") ?? "ops.crossplane.io/synthetic-deleted";
  const deleted = object ? stringAt(object, "metadata", "deletionTimestamp") : timestamp(now());
  const parts = [groupVersionKind(watched), watched.namespace, watched.name, uidOf(object), version];
  const name = `${identityOf(parent).name}-${sha256Hex([...parts, ...(deleted ? [deleted] : [])].join("/")).slice(0, 7)}`;
  if (operations.some((each) => identityOf(each).name === name)) return undefined;

  const operation = withWatchedResource(newOperation(parent, name), watched);
  const annotations = {
    ...objectAt(operation, "metadata", "annotations"),
    [`${WATCHED}-apiversion`]: watched.apiVersion,
    [`${WATCHED}-kind`]: watched.kind,
    [`${WATCHED}-name`]: watched.name,
    [`${WATCHED}-resourceversion`]: version,
    ...(watched.namespace && { [`${WATCHED}-namespace`]: watched.namespace }),
  };
  client.update(withMetadata(operation, { annotations }));
  return name;
}

/** One reconcile of a WatchOperation. `startWatch` is called on each, and throws a `Failure` for an unknown kind. */
export async function reconcileWatchOperation(
  parent: Subject,
  startWatch: (watch: JsonObject) => void,
): Promise<Requeue> {
  const { client } = parent.environment;
  // Upstream writes back its Go type, in which the template always has metadata.
  const metadata = ["spec", "operationTemplate", "metadata"];
  parent.object = withValue(parent.object, metadata, objectAt(parent.object, ...metadata) ?? {});
  parent.setFinalizer(FINALIZER, !isTerminating(parent.object));
  if (isTerminating(parent.object)) return undefined;
  if (isPaused(parent.object)) {
    parent.mark({ ...ACTIVE, status: "False", reason: "WatchPaused" }, PAUSED);
    parent.saveStatus();
    return undefined;
  }
  keepHistory(parent, await operationsOf(client, parent.object));
  const watch = objectAt(parent.object, "spec", "watch") ?? {};
  const matching = await attempt(() =>
    client.list(identityOf(watch), stringAt(watch, "namespace") ?? "", stringMapAt(watch, "matchLabels")),
  );
  if (!(matching instanceof Failure)) {
    const status = without(objectAt(parent.object, "status") ?? {}, "watchingResources");
    parent.object = {
      ...parent.object,
      status: { ...status, ...(matching.length > 0 && { watchingResources: matching.length }) },
    };
  }
  const refusal = await attempt(() => startWatch(watch));
  if (refusal) {
    const failure = refusal.within("cannot start watched resource controller watches");
    parent.mark({ ...ACTIVE, status: "False", reason: "WatchFailed", message: failure.message });
    return parent.fail("EstablishWatched", failure);
  }
  parent.mark(ACTIVE, SYNCED);
  parent.saveStatus();
  return undefined;
}
