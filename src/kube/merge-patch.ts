import { isObject, type Json, type JsonObject, jsonEqual, own } from "./json.ts";

/** The JSON merge patch that turns one object into another. */
export function patchBetween(before: JsonObject, after: JsonObject): JsonObject {
  const keys = [...new Set([...Object.keys(after), ...Object.keys(before)])];
  return Object.fromEntries(
    keys.flatMap((key): [string, Json][] => {
      const [old, now] = [own(before, key), own(after, key)];
      if (jsonEqual(old, now)) return [];
      return [[key, isObject(old) && isObject(now) ? patchBetween(old, now) : (now ?? null)]];
    }),
  );
}
