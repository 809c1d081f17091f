import { quote } from "../go-string.ts";
import type { Path } from "../json.ts";
import { compareBytes } from "../order.ts";
import { getField, isBranch, type Tree } from "./access.ts";
import { FieldPathError, parseFieldPath, printFieldPath, WILDCARD } from "./syntax.ts";

/** The full paths that exist, with each `*` replaced by a key or index. Throws a FieldPathError. */
export function expandWildcards(root: Tree<bigint>, text: string): Path[] {
  const path = parseFieldPath(text);
  return within(`cannot expand wildcards for segments: ${quoted(path)}`, () => expand(root, path, 0));
}

function expand(root: Tree<bigint>, path: Path, from: number): Path[] {
  const at = path.indexOf(WILDCARD, from);
  const parent = at < 0 ? path : path.slice(0, at);
  const { value, error, missing } = at === 0 ? { value: root } : getField<bigint>(root, parent);
  if (missing) return [];
  if (error !== undefined) throw new FieldPathError(error);
  if (at < 0) return [path];
  if (value === null) throw new FieldPathError(`wildcard field ${quoted(parent)} is not found in the path`, true);
  const keys = Array.isArray(value) ? [...value.keys()] : isBranch(value) && Object.keys(value).sort(compareBytes);
  if (!keys) throw new FieldPathError(`${quoted(parent)}: unexpected wildcard usage`);
  return keys.flatMap((key) => {
    const expanded = path.with(at, key);
    return within(`${quoted(expanded)}: cannot expand wildcards`, () => expand(root, expanded, at + 1));
  });
}

function within(context: string, work: () => Path[]): Path[] {
  try {
    return work();
  } catch (error) {
    throw error instanceof FieldPathError ? new FieldPathError(`${context}: ${error.message}`, error.missing) : error;
  }
}

function quoted(path: Path): string {
  return quote(printFieldPath(path));
}
