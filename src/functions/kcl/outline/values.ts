import type { Place } from "./tree.ts";

/** A string as far as the code tells: its literal parts, values of the params, and `null` for anything else. */
export type Text = readonly (string | { readonly path: ParamsPath } | null)[];

/** Keys below `option("params")`. */
export type ParamsPath = readonly (string | number | Text)[];

export interface Read extends Place {
  readonly path: ParamsPath;
}

/** A part of the params that must be true, or be this string, for a condition to hold. */
export interface Need {
  readonly path: ParamsPath;
  readonly equals?: string;
}

/** A condition, and what it depends on. */
export interface Guard extends Place {
  readonly reads: readonly Read[];
  readonly needs?: readonly Need[];
  /** It is the collection of a loop. */
  readonly loop?: true;
  /** What it guards is in its `else`. */
  readonly negated?: true;
}

export interface Item {
  readonly value: Value;
  readonly guards: readonly Guard[];
}

/** What is known of a value without running the code. It may be any of the things that it has a field for. */
export interface Value {
  /** The params that it depends on. */
  readonly reads: readonly Read[];
  readonly path?: ParamsPath;
  /** For it to be true. Without this, a value with a path needs that. */
  readonly needs?: readonly Need[];
  readonly isFalse?: true;
  readonly text?: Text;
  readonly fields?: ReadonlyMap<string, Value>;
  readonly items?: readonly Item[];
  /** The values that it is one of, when it comes from a conditional. */
  readonly choices?: readonly Item[];
  readonly call?: (positional: readonly Value[], named: ReadonlyMap<string, Value>, from: Place) => Value;
  /** A member of an imported package. */
  readonly member?: (name: string) => Value;
  /** The name of the schema that it is an instance of. */
  readonly schema?: string;
  /** Its key, when it is a field. */
  readonly key?: Place;
  /** A config's literal. */
  readonly place?: Place;
  /** The outermost call that made it. */
  readonly madeBy?: Place;
}

export const UNKNOWN: Value = { reads: [] };
export const ANY: Text = [null];

/** Bounds on what a value carries, so that the work stays linear in the size of the code. */
const MOST_READS = 24;
const MOST_PARTS = 16;
export const MOST_ITEMS = 2_000;

export function readsOf(values: readonly Value[]): readonly Read[] {
  return [...new Set(values.flatMap(({ reads }) => reads))].slice(0, MOST_READS);
}

export function derived(values: readonly Value[]): Value {
  return { reads: readsOf(values) };
}

export function needsOf({ needs, path }: Value): readonly Need[] {
  return needs ?? (path ? [{ path }] : []);
}

export function textOf({ text, path }: Value): Text {
  return text ?? (path && path.length < MOST_PARTS && path.every((key) => typeof key !== "object") ? [{ path }] : ANY);
}

export function joinTexts(texts: readonly Text[]): Text {
  const parts = texts.flat();
  if (parts.every((part) => typeof part === "string")) return [parts.join("").slice(0, 1_000)];
  return parts.length > MOST_PARTS ? ANY : parts;
}

export function literalOf(value: Value | undefined): string | undefined {
  const [only, ...rest] = value?.text ?? [];
  return typeof only === "string" && rest.length === 0 ? only : undefined;
}

/** Each thing that a value may be, with the conditions under which it is. */
export function choicesOf(value: Value, guards: readonly Guard[] = []): readonly Item[] {
  return (value.choices ?? [{ value, guards: [] }]).map((item) => ({
    value: item.value,
    guards: [...guards, ...item.guards].slice(0, MOST_PARTS),
  }));
}

/** The items that a list may have, under some more conditions. */
export function itemsOf(value: Value, guards: readonly Guard[] = []): readonly Item[] {
  return (value.items ?? []).map((item) => ({
    value: item.value,
    guards: [...guards, ...item.guards].slice(0, MOST_PARTS),
  }));
}

/** One of two values, by a condition. An item that both lists have needs no guard. */
export function either(guard: Guard, yes: Value, no: Value): Value {
  if (yes === no) return yes;
  const otherwise: Guard = { ...guard, negated: true };
  const [inYes, inNo] = [new Set(yes.items), new Set(no.items)];
  const only = (list: Value, other: ReadonlySet<Item>): Value => ({
    ...list,
    items: list.items?.filter((item) => !other.has(item)),
  });
  const items = [
    ...[...inYes].filter((item) => inNo.has(item)),
    ...itemsOf(only(yes, inNo), [guard]),
    ...itemsOf(only(no, inYes), [otherwise]),
  ];
  return {
    ...no,
    ...yes,
    reads: readsOf([yes, no, guard]),
    needs: [],
    isFalse: undefined,
    text: no === UNKNOWN ? yes.text : yes === UNKNOWN ? no.text : yes.text || no.text ? ANY : undefined,
    items: yes.items || no.items ? items.slice(0, MOST_ITEMS) : undefined,
    choices:
      yes.fields || no.fields
        ? [...choicesOf(yes, [guard]), ...choicesOf(no, [otherwise])].slice(0, MOST_PARTS)
        : undefined,
  };
}

/** `a | b`, as deep as names and kinds lie. */
export function united(a: Value, b: Value, depth = 0): Value {
  if (!a.fields && !a.path) return b.fields || depth > 0 ? b : { ...a, ...b };
  if (!b.fields)
    return depth > 0 || (b.path && !a.fields) ? b : { ...a, path: b.path ?? a.path, reads: readsOf([a, b]) };
  const fields = new Map(a.fields);
  for (const [key, value] of b.fields) {
    const old = fields.get(key);
    fields.set(key, old && depth < 3 ? united(old, value, depth + 1) : value);
  }
  const owner = b.fields.has("kind") || b.schema || !a.place ? b : a;
  return {
    reads: readsOf([a, b]),
    fields,
    path: b.path ?? a.path,
    schema: b.schema ?? a.schema,
    place: owner.place,
    madeBy: owner.madeBy,
  };
}
