import { isObject, type Json, type JsonObject, mapValues, without } from "../../kube/json.ts";
import { memo } from "../../kube/memo.ts";

/** The fields to hide, by the name of the field that holds them or their list. */
const NOISE = new Map([
  ["metadata", ["uid", "resourceVersion", "creationTimestamp", "managedFields"]],
  ["ownerReferences", ["uid"]],
  ["conditions", ["lastTransitionTime", "lastUpdateTime"]],
]);

function strip(value: Json, parent: string): Json {
  if (Array.isArray(value)) return value.map((item) => strip(item, parent));
  if (!isObject(value)) return value;
  const noise = NOISE.get(parent);
  return mapValues(noise ? without(value, ...noise) : value, strip);
}

const quieted = memo(
  (value: Json[] | JsonObject): Json => (Array.isArray(value) ? value.map(withoutNoise) : strip(value, "")),
);

/** A copy without uids, resource versions and timestamps. */
export function withoutNoise(value: Json): Json {
  return typeof value === "object" && value !== null ? quieted(value) : value;
}
