import { isObject, type Json, type Path, valueAt } from "../kube/json.ts";

/** The values that a path can start from, by name. A template's dot is the empty name. */
export type Scope = ReadonlyMap<string, Json>;

/**
 * What a language's `completion.ts` exports as `scopeAt`: the names at an offset of its code, given those that a pass
 * saw. The code is half typed and does not parse, so its text is all there is to go by.
 */
export type ScopeAt = (code: string, offset: number, seen: Scope) => Scope;

export const SELECTOR = String.raw`\??(?:\.[\w-]+|\."[^"]*"|\[\d+\]|\["[^"]*"\])`;
export const ROOT = String.raw`option\("params"\)|[\w$]*`;
const CHAIN = new RegExp(String.raw`^[\s(]*(${ROOT})((?:${SELECTOR})*)`);

export function keysOf(selectors: string): Path {
  return [...selectors.matchAll(new RegExp(SELECTOR, "g"))].map(([text]) =>
    /^\??\[\d/.test(text) ? Number(text.replaceAll(/\D/g, "")) : text.replace(/^\??[.[]"?|"?\]?$/g, ""),
  );
}

/** The value of the path that this text starts with. */
export function pathValue(text: string, scope: Scope): Json | undefined {
  const [, root = "", selectors = ""] = CHAIN.exec(text) ?? [];
  return valueAt(scope.get(root), ...keysOf(selectors));
}

function overlaid(first: Json, other: Json): Json {
  if (!isObject(first) || !isObject(other)) return first ?? other;
  const keys = new Set([...Object.keys(first), ...Object.keys(other)]);
  return Object.fromEntries(
    [...keys].map((key) => [key, overlaid(valueAt(first, key) ?? null, valueAt(other, key) ?? null)]),
  );
}

/** What a loop over a collection sees: its first entry, with the fields that only later ones have. */
export function entryOf(collection: Json | undefined): { readonly key?: Json; readonly value?: Json } {
  const entries = Array.isArray(collection)
    ? [...collection.slice(0, 20).entries()]
    : Object.entries(isObject(collection) ? collection : {}).slice(0, 20);
  const values = entries.map(([, value]) => value);
  return entries[0] ? { key: entries[0][0], value: values.reduce(overlaid) } : {};
}

/** A name whose value is not known hides any outer one. */
export function bind(scope: Map<string, Json>, name: string | undefined, value: Json | undefined): void {
  if (name !== undefined) scope.set(name, value ?? null);
}

export interface Block {
  readonly start: number;
  readonly end: number;
}

/** The brackets around an offset, outermost first. `skipped` matches the language's comments and strings. */
export function blocksAround(code: string, offset: number, skipped: RegExp): Block[] {
  const open: number[] = [];
  const around: Block[] = [];
  for (const { 0: text, index } of code.matchAll(new RegExp(`${skipped.source}|[[\\]{}()]`, "g"))) {
    if (/^[[{(]$/.test(text)) open.push(index);
    else if (/^[\]})]$/.test(text)) {
      const start = open.pop() ?? offset;
      if (start < offset && offset <= index) around.push({ start, end: index });
    }
  }
  const unclosed = open.filter((start) => start < offset).map((start) => ({ start, end: code.length }));
  return [...unclosed, ...around.toReversed()];
}

/** A block's text, with blanks in place of the comments and of what the braces within it hold. */
export function ownText(code: string, { start, end }: Block, skipped: RegExp): string {
  let depth = 0;
  return code.slice(start + 1, end).replaceAll(new RegExp(`${skipped.source}|[{}]|[^{}"#/]+|.`, "g"), (text) => {
    if (text === "}") depth = Math.max(0, depth - 1);
    const kept = depth === 0 && !/^(?:#|\/\/)./.test(text);
    if (text === "{") depth++;
    return kept ? text : " ".repeat(text.length);
  });
}
