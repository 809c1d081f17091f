import { fieldLine, rangeOf } from "../explain/lines.ts";
import { printFieldPath } from "../kube/field-path/syntax.ts";
import type { Path } from "../kube/json.ts";
import type { Files, SourceRange } from "../kube/source.ts";
import type { Notes } from "../trace/notes.ts";
import type { Reconcile } from "../trace/trace.ts";

/** The notes of a reconcile's final passes, the last step first. */
export function finalNotes({ steps }: Reconcile): Notes[] {
  return steps.flatMap(({ passes }) => passes.at(-1)?.notes ?? []).reverse();
}

/** Where the latest of these reconciles that knows of a resource defines it, or leaves it out. */
export function definitionOf(name: string, history: readonly Reconcile[]): SourceRange | undefined {
  for (const reconcile of history.toReversed()) {
    const definitions = finalNotes(reconcile).flatMap(({ withheld = [], resources = [] }) => [
      ...withheld,
      ...resources,
    ]);
    const found = definitions.find((each) => each.name === name && each.range);
    if (found) return found.range;
  }
  return undefined;
}

/** The patch or the line that writes a field of a resource, or else the resource's definition. */
export function fieldPlace(
  files: Files,
  name: string,
  history: readonly Reconcile[],
  path: Path,
): SourceRange | undefined {
  const last = history.findLast(({ steps }) => steps.length > 0);
  const field = printFieldPath(path);
  const covers = (target: string): boolean =>
    field.startsWith(target) && /^(?:$|[.[])/.test(field.slice(target.length));
  for (const { patches = [], resources = [] } of last && path.length > 0 ? finalNotes(last) : []) {
    const patch = patches.findLast(
      ({ resource, outcome, to }) => resource === name && outcome === "applied" && covers(to.path),
    );
    const found = patch?.range ?? rangeOf(fieldLine(files, resources.find((each) => each.name === name)?.range, path));
    if (found) return found;
  }
  const range = definitionOf(name, history);
  return range && { file: range.file, line: range.line };
}
