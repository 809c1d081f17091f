import type { SourceRange } from "../../kube/source.ts";
import type { Reconcile, Step } from "../../trace/trace.ts";
import { withheldKey } from "./desired-row.ts";
import type { TableCell } from "./table-context.ts";

/** Where the thing at a cell is written. A pass that lacks it borrows from another, and a step from those before it. */
export function sourceOf(reconcile: Reconcile, step: Step, { pass, row, key }: TableCell): SourceRange | undefined {
  const own = step.passes[pass]?.notes;
  if (row === "results") return own?.errors?.[0]?.range;
  const steps = reconcile.steps.slice(0, reconcile.steps.indexOf(step) + 1).reverse();
  const passes = (row === "desired" ? steps : [step]).flatMap((one) => one.passes.toReversed());
  for (const notes of [own, ...passes.map((one) => one.notes)]) {
    const withheld = notes?.withheld?.map((block) => ({ name: withheldKey(block), range: block.range }));
    const patched = notes?.patches?.map(({ resource, range }) => ({ name: resource, range }));
    const lookup = row === "received" || row === "requirements" || row === "fetched";
    const lists =
      row === "desired" ? [withheld, notes?.resources, patched] : lookup ? [notes?.requirements, notes?.reads] : [];
    const found = lists
      .flatMap<{ name?: string; range?: SourceRange }>((list) => list ?? [])
      .find(({ name, range }) => name === key && range);
    if (found) return found.range;
  }
  return undefined;
}
