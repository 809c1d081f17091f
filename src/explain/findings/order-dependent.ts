import { isOnLinesOf, type SourceRange } from "../../kube/source.ts";
import { cellOf, type Evidence, type StepRun } from "../evidence.ts";
import { lookupRange } from "../lookups/lookups.ts";
import { type Occurrence, once } from "../occurrence.ts";
import { listed, quoted } from "../wording.ts";

/** What the trace alone shows: the clock, randomness, and v1.20's unreliable comparison. */
export function* orderDependent({ steps, trace, servesRequiredResources }: Evidence): Generator<Occurrence> {
  const lastWrote = new Map<string, number>();
  for (const { run } of steps) if (run.reconcile.controller?.wrote) lastWrote.set(run.lane, run.index);
  const runaway = trace.cutShort !== undefined || trace.timeline?.some(({ type }) => type === "breaker");

  for (const run of steps) {
    const { impure = [] } = run.final.notes ?? {};
    const [first] = impure;
    // An Operation runs once, so the time of day is a fair input.
    if (first && !run.run.reconcile.operation) {
      const names = listed([...new Set(impure.map(({ name }) => name))]);
      const churns = runaway || (run.run.standing && lastWrote.get(run.run.lane) === run.run.index);
      const effect = churns
        ? "so each reconcile changes something and wakes the XR again"
        : "so its output can differ from one reconcile to the next";
      const mapOrder = impure.every((each) => each.mapOrder);
      const [cause, cure] = mapOrder
        ? ["the random order of a map", "Pipe the list to sortAlpha"]
        : ["the clock or randomness", "Once a value is observed, reuse it"];
      const subject = writtenAt(run, first.range);
      const message = `Step "${run.step.name}" uses ${cause} (${names})${subject === undefined ? "" : ` in "${subject}"`}, ${effect}. ${cure}.`;
      yield {
        key: `${run.step.name} ${names}`,
        standing: run.run.standing,
        report: () => ({
          severity: churns || mapOrder ? "warning" : "info",
          message,
          range: first.range,
          cell: cellOf(run),
        }),
      };
    }

    const selectors = Object.entries(run.final.response?.requirements?.resources ?? {});
    const [key, only] = selectors[0] ?? [];
    if (
      servesRequiredResources ||
      key === undefined ||
      (selectors.length < 2 && Object.keys(only?.matchLabels?.labels ?? {}).length < 2)
    )
      continue;
    const message = `A real Crossplane ${trace.crossplane} may not settle step "${run.step.name}": it compares ${quoted(selectors.map(([name]) => name))} as bytes whose order is random, so it takes 2 to 6 calls and sometimes fails. One key with at most one label is safe.`;
    yield once({ severity: "warning", message, range: lookupRange(run, key), cell: cellOf(run, "requirements", key) });
  }
}

/** The resource whose definition holds a place. */
function writtenAt({ final }: StepRun, place: SourceRange | undefined): string | undefined {
  return final.notes?.resources?.find(({ range }) => isOnLinesOf(place, range))?.name;
}
