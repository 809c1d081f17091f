import { type Json, valueAt } from "../../kube/json.ts";
import { bind, entryOf, keysOf, type Scope, type ScopeAt } from "../completion.ts";

const ACTION = /\{\{-?\s*((?:(?!\{\{)[\s\S])*?)\s*-?\}\}/g;
const STATEMENT =
  /^(else\b)?\s*(?:(range|with|if|define|block|end)\b)?\s*(?:(\$\w*)\s*(?:,\s*(\$\w*)\s*)?(:?=))?([\s\S]*)$/;
const TOKEN = /"(?:[^"\\]|\\.)*"|[(|]|\)(?:\.\w+)*|[^\s()|]+/g;

type Value = Json | undefined;

const keysIn = (values: readonly Value[]): (string | number)[] =>
  values.map((key) => (typeof key === "number" ? key : String(key)));
const firstKnown = (...values: Value[]): Value => values.find((value) => value !== undefined && value !== null);

/** The functions that give a part of their argument. */
const FUNCTIONS = new Map<string, (...values: Value[]) => Value>([
  ["index", (value, ...keys) => valueAt(value, ...keysIn(keys))],
  ["get", (value, ...keys) => valueAt(value, ...keysIn(keys))],
  ["dig", (...values) => valueAt(values.at(-1), ...keysIn(values.slice(0, -2)))],
  ["default", (fallback, value) => firstKnown(value, fallback)],
  ["or", firstKnown],
  ["coalesce", firstKnown],
  ["required", (_, value) => value],
  ["first", (list) => entryOf(list).value],
  ["last", (list) => entryOf(list).value],
  ["getCompositeResource", (request) => valueAt(request, "observed", "composite", "resource")],
  ["getComposedResource", (request, name) => valueAt(request, "observed", "resources", String(name), "resource")],
  [
    "getExtraResources",
    (request, key) =>
      firstKnown(
        ...["requiredResources", "extraResources"].map((field) => valueAt(request, field, String(key), "items")),
      ),
  ],
]);

function operand(token: string, scope: Scope): Value {
  if (/^\d+$/.test(token)) return Number(token);
  if (token.startsWith('"')) return token.slice(1, -1);
  const [, root, selectors = ""] = /^(\$\w*|(?=\.))(.*)$/.exec(token) ?? [];
  return root === undefined ? undefined : valueAt(scope.get(root), ...keysOf(selectors));
}

/** Takes tokens up to the end, or up to and with a closing bracket. */
function pipeline(tokens: string[], scope: Scope, depth = 0): Value {
  let piped: Value[] = [];
  let [name, values]: [string | undefined, Value[]] = [undefined, []];
  const result = (): Value => (name === undefined ? values[0] : FUNCTIONS.get(name)?.(...values, ...piped));
  for (let token = tokens.pop(); token !== undefined && depth < 50; token = tokens.pop()) {
    if (token.startsWith(")")) return valueAt(result(), ...keysOf(token.slice(1)));
    if (token === "|") [piped, name, values] = [[result()], undefined, []];
    else if (token === "(") values.push(pipeline(tokens, scope, depth + 1));
    else if (name === undefined && values.length === 0 && /^[a-z]/i.test(token)) name = token;
    else values.push(operand(token, scope));
  }
  return result();
}

export const scopeAt: ScopeAt = (code, offset, seen) => {
  let scope = new Map(seen).set("$", seen.get("") ?? null);
  const outer: Map<string, Json>[] = [];
  for (const [, action = ""] of code.slice(0, offset).matchAll(ACTION)) {
    const [, otherwise, keyword, first, second, assignment, rest = ""] = STATEMENT.exec(action) ?? [];
    if (keyword === "end") {
      scope = outer.pop() ?? scope;
      continue;
    }
    if (otherwise) scope.set("", outer.at(-1)?.get("") ?? null);
    else if (keyword) {
      outer.push(scope);
      scope = new Map(scope);
    }
    const value = pipeline((rest.match(TOKEN) ?? []).toReversed(), scope);
    const entry = keyword === "range" ? entryOf(value) : { key: undefined, value };
    // What calls a named template decides its dot.
    if (keyword === "define") for (const name of scope.keys()) bind(scope, name, undefined);
    if (keyword === "range" || keyword === "with") bind(scope, "", entry.value);
    if (second !== undefined) bind(scope, first, entry.key);
    if (assignment === ":=") bind(scope, second ?? first, entry.value);
    else if (first && value !== undefined)
      for (const each of [...outer, scope]) if (each.has(first)) each.set(first, value);
  }
  return scope;
};
