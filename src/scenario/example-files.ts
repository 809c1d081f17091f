import { compareBytes } from "../kube/order.ts";
import { type Files, InputError } from "../kube/source.ts";
import { assemble } from "./load.ts";

/**
 * The files that one example can read, which give the same run by themselves under the same id. For one that cannot be
 * loaded they are all the files, since any could be the cure.
 */
export function exampleFiles(files: Files, example?: string): Files {
  try {
    const { scenario, loading } = assemble(files, { example });
    const paths = new Set([...loading.ledger.paths(), ...scenario.elsewhere.flat().map(({ file }) => file)]);
    return new Map([...paths].sort(compareBytes).map((path) => [path, files.get(path) ?? ""]));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return files;
  }
}

/** An edit affects an example unless its files are the same before and after. */
export function sameFiles(a: Files, b: Files): boolean {
  return a === b || (a.size === b.size && [...a].every(([path, text]) => b.get(path) === text));
}
