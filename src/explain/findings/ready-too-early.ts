import { conditionOf } from "../../kube/conditions.ts";
import { formatDuration } from "../../kube/duration.ts";
import { cellOf, type Evidence, type ReconcileRun, writerOf } from "../evidence.ts";
import { type Occurrence, once } from "../occurrence.ts";
import { agree, listed, quoted } from "../wording.ts";
import { heldName, isWaiting } from "./withheld.ts";

const ADVICE =
  "Ready covers only the resources that are desired so far, so mark the XR not ready until all of them are.";

const isReady = ({ reconcile: { composite } }: ReconcileRun): boolean =>
  composite !== null && conditionOf(composite, "Ready")?.status === "True";

export function* readyTooEarly({ reconciles, trace }: Evidence): Generator<Occurrence> {
  // A resource that follows a change to the XR, or to an object that it looks up, was not owed any earlier.
  const coming = (trace.timeline ?? [])
    .filter(({ type, at }) => at > 0 && (type === "apply" || type === "delete"))
    .reverse();
  let lastChange = Number.NEGATIVE_INFINITY;
  const lanes = new Map<string, { previous: ReconcileRun; known: Set<string> }>();

  for (const run of reconciles.filter(({ reconcile }) => !reconcile.unheard)) {
    while ((coming.at(-1)?.at ?? Number.POSITIVE_INFINITY) <= run.reconcile.at)
      lastChange = coming.pop()?.at ?? lastChange;
    const { previous, known = new Set<string>() } = lanes.get(run.lane) ?? {};
    const added = Object.keys(run.reconcile.composed).filter((name) => !known.has(name));
    for (const name of added) known.add(name);
    lanes.set(run.lane, { previous: run, known });

    const [first] = added;
    if (first !== undefined && previous && isReady(previous) && lastChange < previous.reconcile.at) {
      const { range, cell } = writerOf(run, first);
      const message = `${run.lane} was Ready at ${formatDuration(previous.reconcile.at)}, and a later reconcile added ${quoted(added)}. ${ADVICE}`;
      yield { key: added.join(), standing: true, report: () => ({ severity: "warning", message, range, cell }) };
    }
    if (run.standing && isReady(run)) yield* stillOwed(run);
  }
}

function* stillOwed({ steps, lane }: ReconcileRun): Generator<Occurrence> {
  for (const run of steps.filter(({ step }) => step.outcome === "stable")) {
    const owed =
      run.final.notes?.withheld?.filter(
        (held) => /^resources?$/.test(held.block) && (held.cause !== "guard" || isWaiting(run, held)),
      ) ?? [];
    const [first] = owed;
    if (!first) continue;
    const message = `${lane} is Ready although ${listed(owed.map(heldName))} ${agree(owed, "is", "are")} still left out. ${ADVICE}`;
    const certain = owed.some(({ cause, waitsFor }) => cause !== "guard" && waitsFor.some(({ resource }) => resource));
    yield once({
      severity: certain ? "warning" : "info",
      message,
      range: first.range,
      cell: cellOf(run, "desired", first.name),
    });
  }
}
