import { keysOf, ROOT, type Scope, SELECTOR } from "../../functions/completion.ts";
import { languageNamed } from "../../functions/registry.ts";
import { isObject, type Json, valueAt } from "../../kube/json.ts";
import { sortedEntries } from "../../kube/order.ts";
import type { CodeLanguage } from "../../trace/notes.ts";

export interface PathCompletion {
  readonly label: string;
  readonly value: Json;
  /** Takes the place of everything from `start` to the cursor. */
  readonly text: string;
  readonly start: number;
}

const CHAIN = new RegExp(String.raw`(?<![\w$.)\]"?])(${ROOT})((?:${SELECTOR})*)\??\.([\w-]*)$`);
const LOOKBACK = 400;

/** What may follow the dot that the text before the cursor ends in. */
export function completePath(before: string, language: CodeLanguage, scope: Scope): PathCompletion[] {
  const match = CHAIN.exec(before.slice(-LOOKBACK));
  if (!match) return [];
  const [whole, root = "", selectors = "", partial = ""] = match;
  const parent = valueAt(scope.get(root), ...keysOf(selectors));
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
