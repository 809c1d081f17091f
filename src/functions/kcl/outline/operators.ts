import type { Place } from "./tree.ts";
import {
  ANY,
  type Item,
  joinTexts,
  literalOf,
  MOST_ITEMS,
  needsOf,
  readsOf,
  textOf,
  united,
  type Value,
} from "./values.ts";

export function listOf(items: readonly Item[]): Value {
  return { reads: readsOf(items.flatMap(({ value, guards }) => [value, ...guards])), items };
}

/** A config with a value at a path of keys. An unknown key gives one with no known field. */
export function nested(keys: readonly (string | undefined)[], value: Value, place: Place): Value {
  if (keys.length === 0) return value;
  const [key, ...rest] = keys;
  const inner = nested(rest, value, place);
  return { reads: inner.reads, fields: new Map(key === undefined ? [] : [[key, { ...inner, key: place }]]) };
}

export function combined(operator: string | undefined, left: Value, right: Value): Value {
  const reads = readsOf([left, right]);
  if (operator === "As") return left;
  if (operator === "BitOr") return united(left, right);
  if (operator === "And") return { reads, needs: [...needsOf(left), ...needsOf(right)].slice(0, 8) };
  if (operator === "Or") {
    const isEmpty = right.isFalse || right.items?.length === 0 || right.fields?.size === 0 || literalOf(right) === "";
    return { ...left, reads, isFalse: undefined, text: left.text && ANY, needs: isEmpty ? left.needs : [] };
  }
  if (operator !== "Add") return { reads };
  if (left.items || right.items)
    return { reads, items: [...(left.items ?? []), ...(right.items ?? [])].slice(0, MOST_ITEMS) };
  return { reads, text: joinTexts([textOf(left), textOf(right)]) };
}
