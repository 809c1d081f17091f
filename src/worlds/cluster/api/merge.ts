import { isObject, type Json, type JsonObject, jsonEqual, objectAt, own, setOwn } from "../../../kube/json.ts";
import type { Schema } from "../../../kube/schema/structure.ts";
import { type Fields, partsOf } from "./fields.ts";

/** Puts parts back together. Gives back `like` itself when they are its own, so that versions of an object share. */
function assembled(like: Json | undefined, parts: readonly (readonly [string, Json])[]): Json {
  if (Array.isArray(like)) {
    return like.length === parts.length && parts.every(([, value], i) => value === like[i])
      ? like
      : parts.map(([, value]) => value);
  }
  if (isObject(like) && Object.keys(like).length === parts.length) {
    if (parts.every(([name, value]) => own(like, name.slice(2)) === value)) return like;
  }
  return Object.fromEntries(parts.map(([name, value]) => [name.slice(2), value]));
}

/** The applied items in their own order, with the items that only the live list has kept near where they were. */
function interleaved(live: readonly string[], applied: readonly string[]): string[] {
  const [inLive, inApplied] = [new Set(live), new Set(applied)];
  const order: string[] = [];
  let next = 0;
  for (const name of live) {
    if (!inApplied.has(name)) order.push(name);
    else {
      for (let shared = false; !shared && next < applied.length; next++) {
        const item = applied[next] ?? "";
        order.push(item);
        shared = inLive.has(item);
      }
    }
  }
  return [...order, ...applied.slice(next)];
}

/** Lays an applied configuration over the live value. */
export function merged(live: Json | undefined, applied: Json, schema: Schema): Json {
  const [below, above] = [partsOf(live, schema), partsOf(applied, schema)];
  if (live !== undefined && applied === null && below?.size) return live;
  if (!below || !above || Array.isArray(live) !== Array.isArray(applied)) {
    return live !== undefined && jsonEqual(live, applied) ? live : applied;
  }
  const parts = interleaved([...below.keys()], [...above.keys()]).map((name) => {
    const [old, part] = [below.get(name)?.value, above.get(name)];
    return [name, part ? merged(old, part.value, part.schema) : (old ?? null)] as const;
  });
  return assembled(live, parts);
}

/** Removes what an owner held before, unless it or anyone else still holds it. */
export function withoutReleased(value: Json, before: Fields, held: readonly Fields[], schema: Schema): Json {
  const parts = partsOf(value, schema);
  if (parts === undefined) return value;
  const kept: [string, Json][] = [];
  for (const [name, part] of parts) {
    const released = objectAt(before, name);
    const holders = released ? held.map((fields) => objectAt(fields, name)).filter(isObject) : [];
    if (released === undefined) kept.push([name, part.value]);
    else if (holders.length > 0) kept.push([name, withoutReleased(part.value, released, holders, part.schema)]);
  }
  return assembled(value, kept);
}

/** JSON merge patch: objects merge, null removes a field, and anything else replaces. */
export function mergePatch(target: Json | undefined, patch: JsonObject): JsonObject {
  const result = isObject(target) ? { ...target } : {};
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete result[key];
    else setOwn(result, key, isObject(value) ? mergePatch(own(result, key), value) : value);
  }
  return result;
}
