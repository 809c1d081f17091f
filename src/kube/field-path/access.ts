import { own, type Path } from "../json.ts";
import { LIMITS } from "../limits.ts";
import { FieldPathError, parseFieldPath, printFieldPath } from "./syntax.ts";

/** JSON that may also hold leaves of another type. `Tree<never>` is `Json`. */
export type Tree<Leaf> = null | boolean | number | string | Leaf | Tree<Leaf>[] | Branch<Leaf>;
export type Branch<Leaf> = { [key: string]: Tree<Leaf> };

export type Lookup<Leaf = never> =
  | { readonly value: Tree<Leaf>; readonly error?: undefined; readonly missing?: undefined }
  | { readonly value?: undefined; readonly error: string; readonly missing: boolean };

const MAX_INDEX = 1024;

export function isBranch<Leaf extends bigint>(value: Tree<Leaf> | undefined): value is Branch<Leaf> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The value at a path, or upstream's reason why there is none. The empty path finds null. Never throws. */
export function getField<Leaf extends bigint = never>(
  root: NoInfer<Tree<Leaf>>,
  path: string | Path,
): NoInfer<Lookup<Leaf>> {
  try {
    return descend<Leaf>(root, typeof path === "string" ? parseFieldPath(path) : path);
  } catch (error) {
    if (error instanceof FieldPathError) return { error: error.message, missing: false };
    throw error;
  }
}

/** As `getField`, but any other type is an error. */
export function getString(
  root: Tree<never>,
  path: string,
): { readonly value: string; readonly error?: undefined } | Extract<Lookup, { error: string }> {
  const found = getField(root, path);
  if (found.error !== undefined) return found;
  return typeof found.value === "string" ? { value: found.value } : { error: `${path}: not a string`, missing: false };
}

function descend<Leaf extends bigint>(root: Tree<Leaf>, path: Path): Lookup<Leaf> {
  const fault = (length: number, why: string, missing: boolean): Lookup<Leaf> => ({
    error: `${printFieldPath(path.slice(0, length))}: ${why}`,
    missing,
  });
  let here = root;
  for (const [i, key] of path.entries()) {
    let next: Tree<Leaf> | undefined;
    if (typeof key === "number") {
      if (!Array.isArray(here)) return fault(i, "not an array", false);
      next = here[key];
    } else {
      if (here === null) return fault(i, "expected map, got nil", true);
      if (!isBranch<Leaf>(here)) return fault(i, "not an object", false);
      next = own(here, key);
    }
    if (next === undefined) return fault(i + 1, typeof key === "number" ? "no such element" : "no such field", true);
    here = next;
  }
  return { value: path.length === 0 ? null : here };
}

/** A copy with the value set, sharing the rest. Makes parents and pads lists with null. Throws a FieldPathError. */
export function setField<Leaf extends bigint = never>(
  root: NoInfer<Branch<Leaf>>,
  where: string | Path,
  value: NoInfer<Tree<Leaf>>,
): NoInfer<Branch<Leaf>> {
  const path = typeof where === "string" ? parseFieldPath(where) : where;
  const tooFar = path.find((key) => typeof key === "number" && key > MAX_INDEX);
  if (tooFar !== undefined) throw new FieldPathError(`index ${tooFar} is greater than max allowed index ${MAX_INDEX}`);
  if (path.length > LIMITS.nestingLevels) {
    throw new FieldPathError(`the path is deeper than the limit of ${LIMITS.nestingLevels} levels`);
  }
  const written = (here: Tree<Leaf> | undefined, depth: number): Tree<Leaf> => {
    const key = path[depth];
    if (key === undefined) return value;
    if (typeof key === "number") {
      const list = here === undefined ? [] : here;
      if (!Array.isArray(list)) throw new FieldPathError(`${printFieldPath(path.slice(0, depth))} is not an array`);
      const copy = [...list];
      while (copy.length < key) copy.push(null);
      // A null item gives way to a new parent; a null field does not.
      copy[key] = written(list[key] ?? undefined, depth + 1);
      return copy;
    }
    const object = here === undefined ? {} : here;
    if (!isBranch<Leaf>(object)) throw new FieldPathError(`${printFieldPath(path.slice(0, depth))} is not an object`);
    return { ...object, [key]: written(own(object, key), depth + 1) };
  };
  const result = path.length === 0 ? root : written(root, 0);
  return isBranch<Leaf>(result) ? result : root;
}
