import { encodeBase64 } from "../../../kube/base64.ts";
import type { Identity } from "../../../kube/identity.ts";
import { isObject, type Json, type JsonObject, mapValues, objectAt, without } from "../../../kube/json.ts";
import { pruned, withDefaults } from "../../../kube/schema/defaults.ts";
import { mapChildren } from "../../../kube/schema/structure.ts";
import type { KindInfo } from "./catalog.ts";
import { mergePatch } from "./merge.ts";

/** Go's types drop a null or empty collection, and read a null in a map of strings as "". */
function asGoTypes(object: JsonObject, keys: readonly string[]): JsonObject {
  let result = object;
  for (const key of keys) {
    const value = object[key];
    if (value === undefined || (value !== null && typeof value !== "object")) continue;
    if (value === null || Object.keys(value).length === 0) result = without(result, key);
    else if (isObject(value) && Object.values(value).includes(null))
      result = { ...result, [key]: mapValues(value, (each) => each ?? "") };
  }
  return result;
}

function withoutNulls(value: Json): Json {
  return mapChildren(value, {}, (child) => (child === null ? undefined : withoutNulls(child)));
}

function asSecret(content: JsonObject): JsonObject {
  const plain = mapValues(objectAt(content, "stringData") ?? {}, (text) => encodeBase64(String(text ?? "")));
  const data = { ...objectAt(content, "data"), ...plain };
  return asGoTypes({ ...without(content, "stringData"), data, type: content.type || "Opaque" }, ["data"]);
}

function asNamespace(content: JsonObject, name: string): JsonObject {
  const labelled = mergePatch(content, { metadata: { labels: { "kubernetes.io/metadata.name": name } } });
  return mergePatch({ spec: { finalizers: ["kubernetes"] }, status: { phase: "Active" } }, labelled);
}

/**
 * An object that the scenario states, as the API server would hold it. There may be thousands, and nothing refuses
 * them, so they do not go through Kubernetes' code.
 */
export function normalised(given: JsonObject, { apiVersion, kind, name }: Identity, info: KindInfo): JsonObject {
  const metadata = asGoTypes(objectAt(given, "metadata") ?? {}, [
    "labels",
    "annotations",
    "finalizers",
    "ownerReferences",
  ]);
  const content = { ...(given.status === null ? without(given, "status") : given), metadata };
  if (!info.native) return withDefaults(pruned(content, info.schema), info.schema);
  if (apiVersion === "v1" && kind === "ConfigMap") return asGoTypes(content, ["data", "binaryData"]);
  if (apiVersion === "v1" && kind === "Secret") return asSecret(content);
  if (apiVersion === "v1" && kind === "Namespace") return asNamespace(content, name);
  const typed = withoutNulls(content);
  return isObject(typed) ? typed : content;
}
