import type { Files, TextEdit } from "../../kube/source.ts";
import { applyEdits } from "../../kube/text.ts";

/** The new text of each path, or undefined for a file that is removed. */
export type Changes = ReadonlyMap<string, string | undefined>;

export function applyChanges(files: Files, changes: Changes): Files {
  const next = new Map(files);
  for (const [path, text] of changes) {
    if (text === undefined) next.delete(path);
    else next.set(path, text);
  }
  return next;
}

export function changesBetween(before: Files, after: Files): Changes {
  const paths = [...new Set([...before.keys(), ...after.keys()])];
  return new Map(paths.filter((path) => before.get(path) !== after.get(path)).map((path) => [path, after.get(path)]));
}

/** Every offset counts in the text as it is now. Two insertions at one place keep their order. */
export function changesOfEdits(files: Files, edits: readonly TextEdit[]): Changes {
  const paths = [...new Set(edits.map(({ file }) => file))];
  return new Map(
    paths.map((path) => [
      path,
      applyEdits(
        files.get(path) ?? "",
        edits.filter(({ file }) => file === path),
      ),
    ]),
  );
}
