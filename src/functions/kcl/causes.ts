import { type JsonObject, valueAt } from "../../kube/json.ts";
import type { Read } from "../../trace/notes.ts";
import { isTrue, knownStart, matches, patternOf, valueIn } from "./outline/resolve.ts";
import type { Guard, Need, ParamsPath } from "./outline/values.ts";

/** The values of the request that a path of the params may stand for. `names` are those of the composed resources. */
export function readsAt(path: ParamsPath, params: JsonObject, names: Iterable<string>): Read[] {
  const [root, key, ...below] = path;
  const known = (keys: ParamsPath): Read["path"] => knownStart(keys, params);
  if (root === "oxr" || root === "ctx")
    return [{ from: root === "oxr" ? "xr" : "context", path: known(path.slice(1)) }];
  if (root === "extraResources" || root === "requiredResources") {
    const [, name] = known(path);
    const [index, , ...rest] = below;
    if (typeof name !== "string") return [{ from: "lookup", path: [] }];
    return [{ from: "lookup", name, path: typeof index === "number" ? [index, ...known(rest)] : [] }];
  }
  if (root !== "ocds") return [{ from: "other", path: [] }];
  const [part, ...rest] = below;
  const read = { from: part === "ConnectionDetails" ? "connection" : "resource", path: known(rest) } as const;
  const pattern = typeof key === "object" ? patternOf(key, params) : key === undefined ? ["", ""] : [String(key)];
  if (pattern.join("") === "") return [read];
  return (pattern.length === 1 ? pattern : [...names].filter((name) => matches(pattern, name))).map((name) => ({
    ...read,
    name,
  }));
}

/** The parts of a condition that are known not to hold. */
export function unmetNeeds({ needs = [], negated }: Guard, params: JsonObject): Need[] {
  return needs.filter(({ path, equals }) => {
    if (negated || knownStart(path, params).length < path.length) return false;
    const value = valueIn(params, path);
    return equals === undefined ? !isTrue(value) : value !== equals;
  });
}

/** Whether the engine's message is about this read, which goes on past a value that is not there. */
export function breaksAt(path: ParamsPath, params: JsonObject, message: string): boolean {
  const keys = knownStart(path, params);
  const absent = keys.findIndex(
    (_, index) => (valueAt(params, ...keys.slice(0, index + 1)) ?? undefined) === undefined,
  );
  if (absent < 0) return false;
  const [, attribute] = /^invalid value '(?:Undefined|None)Type' to load attribute '(.*)'/.exec(message) ?? [];
  if (attribute !== undefined) return keys.slice(absent + 1).includes(attribute);
  return /UndefinedType|NoneType|index out of range/.test(message);
}

/** The XR as it was written, which waiting does not change. */
export function isOfSpec({ path }: { readonly path: ParamsPath }): boolean {
  return path[0] === "oxr" && path[1] !== "status";
}
