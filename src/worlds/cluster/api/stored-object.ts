import { derivedUid } from "../../../crossplane/names.ts";
import { timestamp } from "../../../kube/conditions.ts";
import type { Identity } from "../../../kube/identity.ts";
import { type Json, type JsonObject, jsonEqual, objectAt, stringAt, valueAt, without } from "../../../kube/json.ts";
import { uidOf, withMetadata } from "../../../kube/metadata.ts";
import type { KindInfo } from "./catalog.ts";

const WITHOUT_GENERATION = /^(?:v1|rbac\.authorization\.k8s\.io\/v1)$/;

/** The fields of `metadata` that no request can write. */
const SERVERS_OWN = [
  "uid",
  "resourceVersion",
  "generation",
  "creationTimestamp",
  "deletionTimestamp",
  "deletionGracePeriodSeconds",
  "managedFields",
  "selfLink",
] as const;

/** What a request can write of an object, at this identity. */
export function contentOf(object: JsonObject, { apiVersion, kind, namespace, name }: Identity): JsonObject {
  const metadata = without(objectAt(object, "metadata") ?? {}, ...SERVERS_OWN);
  return withMetadata({ ...object, apiVersion, kind, metadata }, { name, namespace });
}

/** Takes the status from one object and the rest from another. */
export function withStatusOf(rest: JsonObject, { status }: JsonObject): JsonObject {
  return status === undefined || status === null ? without(rest, "status") : { ...rest, status };
}

/** The generation after a write that Kubernetes' code did not see. */
export function nextGeneration(content: JsonObject, before: JsonObject, info: KindInfo): Json | undefined {
  const old = valueAt(before, "metadata", "generation");
  if (typeof old !== "number") return WITHOUT_GENERATION.test(String(content.apiVersion)) ? undefined : 1;
  const uncounted = ["apiVersion", "metadata", ...(info.statusSubresource ? ["status"] : [])];
  return jsonEqual(without(before, ...uncounted), without(content, ...uncounted)) ? old : old + 1;
}

/** The whole object: its content, and the metadata that the store keeps, carried over from `before`. */
export function storedObject(
  content: JsonObject,
  before: JsonObject,
  generation: Json | undefined,
  managedFields: readonly Json[] = [],
): JsonObject {
  const { uid, resourceVersion, creationTimestamp, deletionTimestamp, deletionGracePeriodSeconds } =
    objectAt(before, "metadata") ?? {};
  return withMetadata(content, {
    uid,
    resourceVersion,
    generation,
    creationTimestamp,
    deletionTimestamp,
    deletionGracePeriodSeconds,
    managedFields: managedFields.length > 0 ? [...managedFields] : undefined,
  });
}

/** The store's metadata for an object that is there when the run starts. */
export function initialMetadata(identity: Identity, given: JsonObject): JsonObject {
  return withMetadata(
    {},
    {
      uid: uidOf(given) || derivedUid(identity),
      resourceVersion: "1",
      creationTimestamp: stringAt(given, "metadata", "creationTimestamp") ?? timestamp(0),
      deletionTimestamp: stringAt(given, "metadata", "deletionTimestamp"),
    },
  );
}
