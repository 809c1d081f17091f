import { derivedUid } from "../../../crossplane/names.ts";
import { timestamp } from "../../../kube/conditions.ts";
import type { Identity } from "../../../kube/identity.ts";
import { type JsonObject, jsonEqual, objectAt, stringAt, without } from "../../../kube/json.ts";
import { uidOf, withMetadata } from "../../../kube/metadata.ts";
import { pruned } from "../../../kube/schema/defaults.ts";
import type { KindInfo } from "./catalog.ts";
import { normalised } from "./normalise.ts";
import { afterApply, afterUpdate, contentOf, type Owned, ownedOf } from "./ownership.ts";

const WITHOUT_GENERATION = /^(?:v1|rbac\.authorization\.k8s\.io\/v1)$/;

/** The whole object: its content, and the metadata that the server keeps, carried over from `before`. */
export function storedObject(
  identity: Identity,
  { content, owners }: Owned,
  before: JsonObject,
  info: KindInfo,
): JsonObject {
  const old = objectAt(before, "metadata") ?? {};
  const body = normalised(content, identity, info);
  const uncounted = ["apiVersion", "kind", "metadata", ...(info.statusSubresource ? ["status"] : [])];
  const same = jsonEqual(without(before, ...uncounted), without(body, ...uncounted));
  const generation = typeof old.generation === "number" ? old.generation + (same ? 0 : 1) : 1;
  return withMetadata(
    { apiVersion: identity.apiVersion, kind: identity.kind, ...body },
    {
      name: identity.name,
      namespace: identity.namespace,
      uid: old.uid,
      resourceVersion: old.resourceVersion,
      generation: WITHOUT_GENERATION.test(identity.apiVersion) ? undefined : generation,
      creationTimestamp: old.creationTimestamp,
      deletionTimestamp: old.deletionTimestamp,
      deletionGracePeriodSeconds: old.deletionGracePeriodSeconds,
      managedFields: owners.length > 0 ? [...owners] : undefined,
    },
  );
}

/** An object that is there when the run starts. `applied` is the part of it that an earlier apply is taken to own. */
export function initialObject(
  identity: Identity,
  given: JsonObject,
  info: KindInfo,
  applied?: { readonly manager: string; readonly object: JsonObject },
): JsonObject {
  const writer = { manager: "kubectl", apiVersion: identity.apiVersion, time: timestamp(0) };
  const first = applied
    ? afterApply(ownedOf(), contentOf(applied.object), { ...writer, manager: applied.manager }, info.shape)
    : ownedOf();
  const content = normalised(pruned(contentOf(given), info.schema), identity, info);
  const metadata = {
    uid: uidOf(given) || derivedUid(identity),
    resourceVersion: "1",
    creationTimestamp: stringAt(given, "metadata", "creationTimestamp") ?? timestamp(0),
    deletionTimestamp: stringAt(given, "metadata", "deletionTimestamp"),
  };
  return storedObject(
    identity,
    afterUpdate(first, contentOf(content), writer, info.shape),
    withMetadata({}, metadata),
    info,
  );
}
