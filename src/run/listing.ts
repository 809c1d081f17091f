import type { Files } from "../kube/source.ts";
import { exampleFiles } from "../scenario/example-files.ts";
import { type Example, findExamples, indexOf, onlyExample } from "../scenario/examples.ts";

/** The examples as the page lists them. XRs of one file that share a cluster by default are one. */
export function listedExamples(files: Files): Example[] {
  const examples = findExamples(files);
  const [first] = examples;
  const only = onlyExample(indexOf(files));
  return first && only && !examples.some(({ isDefault }) => isDefault) ? [{ ...first, id: only.id }] : examples;
}

/** The paths that each example can read, by its id. */
export function examplePaths(files: Files): Map<string, readonly string[] | "all"> {
  return new Map(
    listedExamples(files).map(({ id }) => {
      const own = exampleFiles(files, id);
      return [id, own.size === files.size ? "all" : [...own.keys()]];
    }),
  );
}
