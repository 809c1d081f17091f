import { displayName, identityOf } from "./identity.ts";
import { isObject, type Json, jsonEqual, own, type Path, stringAt } from "./json.ts";
import { compareYamlKeys } from "./print/key-order.ts";

/** A key, or a list item with the name that it goes by. */
export type Crumb = string | { readonly index: number; readonly name?: string };

/** A side is absent where the value does not exist. */
export interface Difference {
  readonly trail: readonly Crumb[];
  readonly before?: Json;
  readonly after?: Json;
}

export function pathOf({ trail }: Difference): Path {
  return trail.map((crumb) => (typeof crumb === "string" ? crumb : crumb.index));
}

function nameOf(item: Json): string | undefined {
  if (!isObject(item)) return undefined;
  if (stringAt(item, "metadata", "name")) return displayName(identityOf(item)).trim();
  return stringAt(item, "name") ?? stringAt(item, "type");
}

/** Each item's position by its name, if all have a name of their own. */
function positions(items: readonly Json[]): Map<string, number> | undefined {
  const found = new Map<string, number>();
  for (const [index, item] of items.entries()) {
    const name = nameOf(item);
    if (name === undefined || found.has(name)) return undefined;
    found.set(name, index);
  }
  return found;
}

function* listDifferences(before: Json[], after: Json[], trail: readonly Crumb[]): Generator<Difference> {
  const [old, now] = [positions(before), positions(after)];
  const kept = old && now ? [...now.keys()].flatMap((name) => old.get(name) ?? []) : [];
  // Matching by name would hide a change of order, so a reordered list is compared by position.
  if (old && now && kept.every((index, i) => index > (kept[i - 1] ?? -1))) {
    for (const [name, index] of old) {
      if (!now.has(name)) yield { trail: [...trail, { index, name }], before: before[index] };
    }
    for (const [name, index] of now) {
      yield* differences(before[old.get(name) ?? -1], after[index], [...trail, { index, name }]);
    }
    return;
  }
  let sameAtEnd = 0;
  const shorter = before.length === after.length ? 0 : Math.min(before.length, after.length);
  while (sameAtEnd < shorter && jsonEqual(before.at(-1 - sameAtEnd), after.at(-1 - sameAtEnd))) sameAtEnd++;
  const [left, right] = [before, after].map((items) => items.slice(0, items.length - sameAtEnd));
  for (let index = 0; index < Math.max(before.length, after.length) - sameAtEnd; index++) {
    yield* differences(left?.[index], right?.[index], [...trail, { index }]);
  }
}

/** The smallest parts in which two values differ, in the order that YAML prints them. */
export function* differences(
  before: Json | undefined,
  after: Json | undefined,
  trail: readonly Crumb[] = [],
): Generator<Difference> {
  if (jsonEqual(before, after)) return;
  if (Array.isArray(before) && Array.isArray(after)) yield* listDifferences(before, after, trail);
  else if (isObject(before) && isObject(after)) {
    const keys = [...new Set([...Object.keys(before), ...Object.keys(after)])].sort(compareYamlKeys);
    for (const key of keys) yield* differences(own(before, key), own(after, key), [...trail, key]);
  } else yield { trail, before, after };
}
