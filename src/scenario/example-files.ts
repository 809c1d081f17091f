import { compareBytes } from "../kube/order.ts";
import { type Files, InputError } from "../kube/source.ts";
import { assemble } from "./load.ts";
import type { Overrides } from "./scenario.ts";

/** As `exampleFiles`, but throws an InputError for an example that cannot be loaded. */
export function loadExampleFiles(files: Files, overrides: Overrides): Files {
  const { scenario, loading } = assemble(files, overrides);
  const paths = new Set([...loading.assigned.paths(), ...scenario.elsewhere.flat().map(({ file }) => file)]);
  return new Map([...paths].sort(compareBytes).map((path) => [path, files.get(path) ?? ""]));
}

/**
 * The files that one example can read, which give the same run by themselves under the same id. For one that cannot be
 * loaded they are all the files, since any could be the cure.
 */
export function exampleFiles(files: Files, example?: string): Files {
  try {
    return loadExampleFiles(files, { example });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return files;
  }
}
