import { parseFieldPath, printFieldPath } from "../../kube/field-path/syntax.ts";
import { own, type Path, valueAt } from "../../kube/json.ts";
import type { Notes } from "../../trace/notes.ts";
import type { Reconcile } from "../../trace/trace.ts";

/** A field of a composed resource that code is waiting for, and that a provider could set. */
export interface AwaitedField {
  readonly resource: string;
  readonly path: Path;
  readonly label: string;
}

/** A patch that never ran may have a path that does not parse. Nothing can be set there. */
function pathIn(text: string): Path {
  try {
    return parseFieldPath(text);
  } catch {
    return [];
  }
}

function missedByPatches({ patches = [] }: Notes): { name: string; path: Path }[] {
  return patches.flatMap(({ resource: name, outcome, from }) => {
    if (name === undefined || outcome === "applied" || outcome === "failed") return [];
    const missed = from.filter(({ object, value }) => object === "observed resource" && value === undefined);
    return missed.map(({ path }) => ({ name, path: pathIn(path) }));
  });
}

function settable([first, second, ...rest]: Path): boolean {
  return first === "status"
    ? second !== undefined
    : first === "metadata" && second === "annotations" && rest.length === 1;
}

export function awaitedFields({ steps, composed }: Reconcile): AwaitedField[] {
  const wanted = steps.flatMap(({ passes }) => {
    const notes = passes.at(-1)?.notes ?? {};
    const deferred = (notes.withheld ?? []).flatMap(({ waitsFor }) =>
      waitsFor.flatMap(({ resource }) => resource ?? []),
    );
    return [...deferred, ...missedByPatches(notes)];
  });
  const fields = new Map<string, AwaitedField>();
  for (const { name: resource, path } of wanted) {
    const object = own(composed, resource);
    if (!object || !settable(path) || valueAt(object, ...path) !== undefined) continue;
    const label = printFieldPath(path);
    fields.set(`${resource} ${label}`, { resource, path, label });
  }
  return [...fields.values()];
}
