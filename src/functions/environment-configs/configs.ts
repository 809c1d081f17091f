import { setField } from "../../kube/field-path/access.ts";
import { quote } from "../../kube/go-string.ts";
import { identityOf } from "../../kube/identity.ts";
import { isObject, type JsonObject, own } from "../../kube/json.ts";
import type { RunFunctionRequest } from "../../protocol/messages.ts";
import { Fault, faultOf, within } from "../sdk/fault.ts";
import { unmarshalMismatch } from "../sdk/go-value.ts";
import { delivered, type Lookup, NOT_FOR_SELECTORS, tooFew } from "../sdk/lookups/requirements.ts";
import { sortAndCut } from "../sdk/lookups/sort.ts";
import { mergeDeep } from "../sdk/merge.ts";
import type { ConfigSource } from "./input.ts";

type ConfigLookup = Lookup<ConfigSource>;

/** The data of every selected EnvironmentConfig, in the order of merging. */
export function selectedData(
  lookups: readonly ConfigLookup[],
  request: RunFunctionRequest,
  optional: boolean,
): JsonObject[] {
  // Upstream merges all configs of one toFieldPath together, and those groups in random order.
  const groups = new Map<string, { lookup: ConfigLookup; config: JsonObject }[]>();
  for (const lookup of lookups) {
    const configs = within("cannot get selected environment configs", lookup.path, () =>
      select(lookup, delivered(request, lookup.key), optional),
    );
    const group = groups.get(lookup.source.toFieldPath ?? "") ?? [];
    for (const config of configs) group.push({ lookup, config });
    if (configs.length > 0) groups.set(lookup.source.toFieldPath ?? "", group);
  }
  return [...groups].flatMap(([toFieldPath, group]) =>
    group.map(({ lookup, config }) =>
      within("cannot merge environment data", lookup.path, () => dataOf(config, toFieldPath)),
    ),
  );
}

/** Deep, with lists replaced; later layers win. */
export function mergeLayers(layers: readonly JsonObject[]): JsonObject {
  return layers.reduce((merged, layer) => mergeDeep(merged, layer, { override: true }), {});
}

function select(lookup: ConfigLookup, found: JsonObject[] | undefined, optional: boolean): JsonObject[] {
  const { key, source } = lookup;
  if (found === undefined) return [];
  if (source.type === "Selector") {
    return within(`cannot process environment config ${quote(key)} by selector`, [], () =>
      bySelector(lookup, found, optional),
    );
  }
  if (source.type && source.type !== "Reference") return [];
  if (found.length === 1 || (found.length === 0 && optional)) return found;
  const name = quote(source.ref?.name ?? "");
  const cause =
    found.length === 0
      ? `Required environment config ${name} not found`
      : `expected exactly one required resource ${name}, got ${found.length}`;
  throw new Fault(`cannot process environment config ${name} by reference, ${quote(key)}: ${cause}`, [
    "ref",
    "name",
  ]).explained(found.length === 0 ? tooFew(key, found) : {});
}

function bySelector(
  { key, path, source: { selector = {} } }: ConfigLookup,
  found: JsonObject[],
  optional: boolean,
): JsonObject[] {
  const { minMatch = 0 } = selector;
  const mode = selector.mode || "Single";
  if (mode === "Single") {
    if (found.length === 1) return found;
    const fault = new Fault(`expected exactly one required resource, got ${found.length}`, ["selector"]);
    if (found.length > 0) throw fault.explained({ advice: "Narrow the selector, or set mode: Multiple to merge them" });
    const cure = { title: "Set mode: Multiple", path: [...path, "selector", "mode"], value: "Multiple" };
    const advice = `${NOT_FOR_SELECTORS}; mode: Multiple lets a selector find nothing`;
    throw fault.explained({ ...tooFew(key, found), ...(optional && { advice, cure }) });
  }
  if (mode !== "Multiple") throw new Fault(`unknown selector mode ${quote(mode)}`, ["selector", "mode"]);
  if (found.length >= minMatch) return sortAndCut(found, selector);
  throw new Fault(`expected at least ${minMatch} required resources, got ${found.length}`, [
    "selector",
    "minMatch",
  ]).explained({ ...tooFew(key, found), ...(optional && { advice: `${NOT_FOR_SELECTORS}, so lower minMatch` }) });
}

function dataOf(config: JsonObject, toFieldPath: string): JsonObject {
  const { name } = identityOf(config);
  const data = own(config, "data");
  if (toFieldPath !== "") {
    try {
      return setField({}, toFieldPath, data ?? null);
    } catch (error) {
      const message = `cannot get data from environment config ${name} into path ${quote(toFieldPath)}`;
      throw new Fault(message, ["toFieldPath"], faultOf(error).kind);
    }
  }
  if (data === null || isObject(data)) return data ?? {};
  const cause =
    data === undefined
      ? "data: no such field"
      : `cannot unmarshal value from JSON: ${unmarshalMismatch(data, "map[string]interface {}")}`;
  throw new Fault(`cannot get data from environment config ${quote(name)}: ${cause}`);
}
