import { isObject, type Json, type JsonObject, jsonEqual, own, setOwn } from "../../kube/json.ts";
import { sortedEntries } from "../../kube/order.ts";
import { goTypeOf } from "../sdk/go-value.ts";
import type { Contribution } from "./evaluation.ts";
import { Failure, placeless } from "./failure.ts";

/** Merges objects deeply. Anything else, a list too, is a leaf on which they must agree. */
export function unify(what: string, contributions: readonly Contribution[]): JsonObject {
  const merged: JsonObject = {};
  for (const { value, range } of contributions) {
    const conflict = mergeInto(merged, value, []);
    if (conflict) throw new Failure([placeless(`unify ${what}: ${conflict}`, range)], "merge");
  }
  return merged;
}

/** Every object in the target is made here, so it may be changed. */
function mergeInto(target: JsonObject, source: JsonObject, path: readonly string[]): string | undefined {
  for (const [key, value] of sortedEntries(source)) {
    if (own(target, key) === undefined) setOwn(target, key, isObject(value) ? {} : value);
    const existing = own(target, key) ?? null;
    const here = [...path, key];
    if (isObject(existing) && isObject(value)) {
      const conflict = mergeInto(existing, value, here);
      if (conflict) return conflict;
    } else if (typeName(existing) !== typeName(value)) {
      // Upstream swaps the two sides at each level.
      const sides = path.length % 2 === 0 ? [value, existing] : [existing, value];
      return `type mismatch for key ${here.join(".")}:  ${sides.map(typeName).join(" v/s ")}`;
    } else if (!jsonEqual(existing, value)) return `values for key ${here.join(".")} not equal`;
  }
  return undefined;
}

function typeName(value: Json): string {
  return value === null ? "%!s(<nil>)" : goTypeOf(value);
}
