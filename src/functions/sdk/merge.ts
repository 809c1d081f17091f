import { type Branch, isBranch, type Tree } from "../../kube/field-path/access.ts";
import { own, setOwn } from "../../kube/json.ts";
import { goTypeOf } from "./go-value.ts";

export class MergeError extends Error {}

export interface MergeOptions {
  /** mergo's `WithOverride`: the source wins, even when it is empty or null. Without it only empty values give way. */
  readonly override?: boolean;
  /** mergo's `WithAppendSlice`. Appending a list to anything else throws a MergeError. */
  readonly append?: boolean;
}

/** `mergo.Merge` on maps, as a copy that shares what did not change. */
export function mergeDeep<Leaf extends bigint = never>(
  target: NoInfer<Branch<Leaf>>,
  source: NoInfer<Branch<Leaf>>,
  options: MergeOptions,
): NoInfer<Branch<Leaf>> {
  const result = { ...target };
  for (const [key, value] of Object.entries(source)) {
    const merged = mergeValue<Leaf>(own(target, key), value, options);
    if (merged !== undefined) setOwn(result, key, merged);
  }
  return result;
}

function mergeValue<Leaf extends bigint>(
  old: Tree<Leaf> | undefined,
  value: Tree<Leaf>,
  options: MergeOptions,
): Tree<Leaf> | undefined {
  if (value === null) return options.override ? null : old;
  if (old === undefined || old === null) return value;
  if (isBranch<Leaf>(old) && isBranch<Leaf>(value)) {
    const merged = mergeDeep<Leaf>(old, value, options);
    return isEmpty(merged) ? value : merged;
  }
  if (options.append && Array.isArray(value)) {
    if (Array.isArray(old)) return [...old, ...value];
    throw new MergeError(`cannot append two slices with different type ([]interface {}, ${goTypeOf(old)})`);
  }
  return options.override || isEmpty(old) ? value : old;
}

function isEmpty(value: Tree<bigint>): boolean {
  return typeof value === "object" && value !== null ? Object.keys(value).length === 0 : !value;
}
