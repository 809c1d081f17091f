import { isObject, type Json, type JsonObject, own, setOwn } from "../../../kube/json.ts";

/** JSON merge patch: objects merge, null removes a field, and anything else replaces. */
export function mergePatch(target: Json | undefined, patch: JsonObject): JsonObject {
  const result = isObject(target) ? { ...target } : {};
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete result[key];
    else setOwn(result, key, isObject(value) ? mergePatch(own(result, key), value) : value);
  }
  return result;
}

/** The new object, made of the old one's parts wherever they are equal, so that versions of an object share. */
export function sharing(old: JsonObject, next: JsonObject): JsonObject {
  if (old === next) return old;
  const result: JsonObject = {};
  const keys = Object.keys(next);
  let same = keys.length === Object.keys(old).length;
  for (const key of keys) {
    const before = own(old, key);
    const value = sharedValue(before, next[key] ?? null);
    setOwn(result, key, value);
    same &&= value === before;
  }
  return same ? old : result;
}

function sharedValue(old: Json | undefined, next: Json): Json {
  if (isObject(old) && isObject(next)) return sharing(old, next);
  if (old === next || !Array.isArray(old) || !Array.isArray(next)) return next;
  const items = next.map((item, i) => sharedValue(old[i], item));
  return items.length === old.length && items.every((item, i) => item === old[i]) ? old : items;
}
