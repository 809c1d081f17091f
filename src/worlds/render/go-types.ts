import { decodeBase64 } from "../../kube/base64.ts";
import { isObject, type Json, type JsonObject, listAt, objectAt, withValue } from "../../kube/json.ts";
import { InputError, type SourceDocument } from "../../kube/source.ts";

const SECRET_FIELDS = ["apiVersion", "kind", "immutable", "data", "stringData", "type"];
const METADATA_FIELDS = [
  "name",
  "generateName",
  "namespace",
  "selfLink",
  "uid",
  "resourceVersion",
  "generation",
  "creationTimestamp",
  "deletionTimestamp",
  "deletionGracePeriodSeconds",
  "labels",
  "annotations",
  "ownerReferences",
  "finalizers",
  "managedFields",
];

function filledAmong(object: JsonObject, fields: readonly string[]): JsonObject {
  const isEmpty = (value: Json): boolean =>
    value === null || value === "" || (typeof value === "object" && Object.keys(value).length === 0);
  return Object.fromEntries(Object.entries(object).filter(([key, value]) => fields.includes(key) && !isEmpty(value)));
}

/** Credentials pass through Go's Secret type, which drops other fields and empty ones. A missing kind is filled in. */
export function asSecret(source: SourceDocument): JsonObject {
  const { object } = source;
  for (const [key, text] of Object.entries(objectAt(object, "data") ?? {})) {
    const error = typeof text === "string" || text === null ? decodeBase64(text ?? "").error : "not a string";
    if (error === undefined) continue;
    throw new InputError(`cannot parse YAML secret manifest: data.${key}: ${error}`, source.locate(["data", key]));
  }
  const metadata = filledAmong(objectAt(object, "metadata") ?? {}, METADATA_FIELDS);
  return { ...filledAmong(object, SECRET_FIELDS), metadata, ...(!object.kind && { apiVersion: "v1", kind: "Secret" }) };
}

function asTime(value: Json | undefined): string | null {
  const time = typeof value === "string" ? Date.parse(value) : Number.NaN;
  return Number.isNaN(time) ? null : new Date(time).toISOString().replace(/\.\d+Z$/, "Z");
}

/** Setting one condition rewrites them all: a time comes out in UTC, to the second, and a missing one as null. */
export function withConditionTimes(xr: JsonObject): JsonObject {
  const conditions = listAt(xr, "status", "conditions")
    .filter(isObject)
    .map((condition) => ({ ...condition, lastTransitionTime: asTime(condition.lastTransitionTime) }));
  return conditions.length > 0 ? withValue(xr, ["status", "conditions"], conditions) : xr;
}
