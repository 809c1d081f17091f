import { getField, setField } from "../../kube/field-path/access.ts";
import type { JsonObject } from "../../kube/json.ts";
import { declaredType } from "../sdk/environment.ts";
import { Fault, within } from "../sdk/fault.ts";
import { type GoObject, type GoValue, marshalJson } from "../sdk/go-value.ts";
import { type MergeOptions, mergeDeep } from "../sdk/merge.ts";
import { fingerprint, reread, rereadObject, toJsonObject } from "./go/values.ts";

export type MergePolicy = MergeOptions | "replace";

export const MERGE_POLICIES: ReadonlyMap<string, MergePolicy> = new Map<string, MergePolicy>([
  ["Replace", "replace"],
  ["MergeObjects", {}],
  ["MergeObjectsAppendArrays", { append: true }],
  ["ForceMergeObjects", { override: true }],
  ["ForceMergeObjectsAppendArrays", { override: true, append: true }],
  ["MergeObject", {}],
  ["AppendArray", { override: true, append: true }],
]);

/** An object that patches write to. Upstream rereads it from JSON after each, which makes whole numbers int64. */
export class Draft {
  private readonly original: JsonObject;
  private written: GoObject | undefined;

  /** `fromJson` is for a base, which upstream parses rather than takes from the request. */
  constructor(original: JsonObject, fromJson = false) {
    this.original = original;
    if (fromJson) this.written = rereadObject(original);
  }

  get object(): GoObject {
    return this.written ?? this.original;
  }

  write(paths: readonly string[], value: GoValue, policy: MergePolicy): void {
    let object = this.object;
    for (const path of paths) {
      const next = policy === "replace" ? value : merged(object, path, value, policy);
      object = setField<bigint>(object, path, asWritten(next));
    }
    demandKind(object);
    this.written = this.written ? object : rereadObject(object);
  }

  toJson(): JsonObject {
    return this.written ? toJsonObject(this.written) : this.original;
  }
}

export function asWritten(value: GoValue): GoValue {
  return within("cannot marshal value to JSON", [], () => reread(value));
}

export function demandKind(object: GoObject, marshal = marshalJson): void {
  if (declaredType(object).kind === "") throw new Fault(`Object 'Kind' is missing in '${marshal(object)}'`);
}

function merged(object: GoObject, path: string, value: GoValue, options: MergeOptions): GoValue {
  const { value: old = null, error, missing } = getField<bigint>(object, path);
  if (error !== undefined && !missing) throw new Fault(error);
  if (old === null || value === null) return value;
  let source = value;
  if (options.append && Array.isArray(old) && Array.isArray(value)) {
    // Upstream's filtered copy of an empty list is a nil slice, which is written as null.
    if (old.length === 0 && value.length === 0) return null;
    const present = new Set(old.map(fingerprint));
    source = value.filter((item) => !present.has(fingerprint(item)));
  }
  return within("failed to merge values", [], () => mergeDeep<bigint>({ it: old }, { it: source }, options).it ?? null);
}
