import { isObject, type Json, mapValues, without } from "../../kube/json.ts";

/** The fields to hide, by the name of the field that holds them or their list. */
const NOISE = new Map([
  ["metadata", ["uid", "resourceVersion", "creationTimestamp", "managedFields"]],
  ["ownerReferences", ["uid"]],
  ["conditions", ["lastTransitionTime", "lastUpdateTime"]],
]);

const quieted = new WeakMap<object, Json>();

function strip(value: Json, parent: string): Json {
  if (Array.isArray(value)) return value.map((item) => strip(item, parent));
  if (!isObject(value)) return value;
  const noise = NOISE.get(parent);
  return mapValues(noise ? without(value, ...noise) : value, strip);
}

/** A copy without uids, resource versions and timestamps. */
export function withoutNoise(value: Json): Json {
  if (typeof value !== "object" || value === null) return value;
  const quiet = quieted.get(value) ?? (Array.isArray(value) ? value.map(withoutNoise) : strip(value, ""));
  quieted.set(value, quiet);
  return quiet;
}
