import { printFieldPath } from "../kube/field-path/syntax.ts";
import { isObject, type Json, type Path, valueAt } from "../kube/json.ts";
import { isSlip } from "./spelling.ts";

/** The path that was probably meant by one that finds nothing: a key misspelt, split at its dots, or a level off. */
export function meantPath(root: Json | undefined, path: Path): string | undefined {
  const depth = path.findIndex((_, index) => valueAt(root, ...path.slice(0, index + 1)) === undefined);
  const [above, [missing, ...below]] = [path.slice(0, depth), path.slice(depth)];
  const parent = valueAt(root, ...above);
  if (depth < 1 || !isObject(parent) || typeof missing !== "string") return undefined;
  const keys = Object.keys(parent);
  const guesses: Path[] = [
    ...keys.filter((key) => isSlip(missing, key)).map((key) => [key, ...below]),
    [[missing, ...below].join(".")],
    ...(missing === "parameters" && below.length > 0 ? [below] : []),
    ["parameters", missing, ...below],
    ["resource", missing, ...below],
  ];
  const meant = guesses.find((guess) => valueAt(parent, ...guess) !== undefined);
  return meant && printFieldPath([...above, ...meant]);
}
