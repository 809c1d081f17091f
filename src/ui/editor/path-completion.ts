import { languageNamed } from "../../functions/registry.ts";
import { isObject, type Json, type Path, valueAt } from "../../kube/json.ts";
import { sortedEntries } from "../../kube/order.ts";
import type { CodeLanguage } from "../../trace/notes.ts";

export interface PathCompletion {
  readonly label: string;
  readonly value: Json;
  /** Takes the place of everything from `start` to the cursor. */
  readonly text: string;
  readonly start: number;
}

const SELECTOR = String.raw`\.[\w-]+|\."[^"]*"|\[\d+\]|\["[^"]*"\]`;
const CHAIN = new RegExp(String.raw`(?<![\w$.)\]"])([\w$]*)((?:${SELECTOR})*)\.([\w-]*)$`);
const LOOKBACK = 400;

function segmentsOf(selectors: string): Path {
  return [...selectors.matchAll(new RegExp(SELECTOR, "g"))].map(([text]) =>
    /^\[\d/.test(text) ? Number(text.slice(1, -1)) : text.replace(/^[.[]"?|"?\]?$/g, ""),
  );
}

/**
 * What may follow the dot that the text before the cursor ends in. `scope` holds the names that a path can start
 * with; a template's dot is the empty name.
 */
export function completePath(
  before: string,
  language: CodeLanguage,
  scope: ReadonlyMap<string, Json>,
): PathCompletion[] {
  const match = CHAIN.exec(before.slice(-LOOKBACK));
  if (!match) return [];
  const [whole, root = "", selectors = "", partial = ""] = match;
  const parent = valueAt(scope.get(root), ...segmentsOf(selectors));
  const dot = before.length - partial.length - 1;
  const members: [string | number, Json][] = isObject(parent)
    ? sortedEntries(parent)
    : [...(Array.isArray(parent) ? parent.slice(0, 10) : []).entries()];
  return members.map(([key, value]) => {
    const label = typeof key === "number" ? `[${key}]` : key;
    if (typeof key === "string" && languageNamed(language)?.plainKey.test(key))
      return { label, value, text: key, start: dot + 1 };
    if (language !== "template") return { label, value, text: `[${JSON.stringify(key)}]`, start: dot };
    const text = `(index ${root + selectors || "."} ${JSON.stringify(key)})`;
    return { label, value, text, start: before.length - whole.length };
  });
}
