import { conditionOf } from "../../kube/conditions.ts";
import { identityOf } from "../../kube/identity.ts";
import { own } from "../../kube/json.ts";
import { builtInKind } from "../../kube/kinds.ts";
import { compareBytes } from "../../kube/order.ts";
import {
  cellOf,
  desiredAfter,
  desiredBefore,
  type Evidence,
  lastStep,
  observedIn,
  type StepRun,
  stepRange,
  writerOf,
} from "../evidence.ts";
import { addAutoReady } from "../fixes/auto-ready.ts";
import { once, type Sighting } from "../sighting.ts";
import { agree, quoted } from "../wording.ts";

interface Reason {
  readonly why: string;
  /** Waiting will not help. */
  readonly forEver?: boolean;
  readonly undecided?: boolean;
}

export function* notReady(evidence: Evidence): Generator<Sighting> {
  for (const run of evidence.reconciles.filter(
    ({ standing, reconcile }) => standing && reconcile.error === undefined,
  )) {
    const last = lastStep(run);
    if (!last || !run.reconcile.composite || conditionOf(run.reconcile.composite, "Ready")?.status !== "False")
      continue;

    if (last.final.response?.desired?.composite?.ready === "READY_FALSE") {
      const setter =
        run.steps.findLast(({ final }) => final.request.desired?.composite?.ready !== "READY_FALSE") ?? last;
      const message = `${run.lane} is not Ready because step "${setter.step.name}" marks the XR itself not ready, whatever its resources say.`;
      yield once({ severity: "info", message, range: stepRange(setter), cell: cellOf(setter) });
    }

    const groups = new Map<string, { reason: Reason; names: string[] }>();
    for (const [name, { ready }] of Object.entries(desiredAfter(last))) {
      if (ready === "READY_TRUE") continue;
      const reason = reasonFor(last, name);
      const key = JSON.stringify(reason);
      if (!groups.has(key)) groups.set(key, { reason, names: [] });
      groups.get(key)?.names.push(name);
    }
    for (const { reason, names } of groups.values()) {
      const { range, cell } = writerOf(run, names.sort(compareBytes)[0] ?? "");
      const message = `${quoted(names)} ${agree(names, "keeps", "keep")} ${run.lane} from being Ready: ${reason.why}.`;
      const claim = () => ({
        severity: reason.forEver ? ("warning" as const) : ("info" as const),
        message,
        range,
        cell,
        fixes: reason.undecided ? addAutoReady(evidence, last) : [],
      });
      yield { key: `${names.join()} ${reason.why}`, standing: true, claim };
    }
  }
}

const noted = new WeakMap<StepRun, Map<string, string>>();

function notedReason(run: StepRun, name: string): string | undefined {
  const reasons =
    noted.get(run) ??
    new Map(run.final.notes?.readiness?.filter(({ ready }) => !ready).map((note) => [note.name, note.why]));
  noted.set(run, reasons);
  return reasons.get(name);
}

function reasonFor(last: StepRun, name: string): Reason {
  const { steps } = last.run;
  const observed = own(observedIn(last), name)?.resource;
  for (const run of steps.toReversed()) {
    const [before, after] = [own(desiredBefore(run), name)?.ready, own(desiredAfter(run), name)?.ready];
    const why = notedReason(run, name);
    if (why !== undefined) return { why: `step "${run.step.name}" finds that ${why}` };
    if (after === "READY_FALSE" && before !== after) return { why: `step "${run.step.name}" says so` };
    if (before === "READY_TRUE" && after !== before)
      return { why: `step "${run.step.name}" clears the readiness that an earlier step set`, forEver: true };
  }
  // Kubernetes' own kinds have no Ready condition to wait for.
  const healthy =
    observed !== undefined &&
    (conditionOf(observed, "Ready")?.status === "True" || builtInKind(identityOf(observed)) !== undefined);
  const autoReady = steps.findLast(({ step }) => step.builtIn === "function-auto-ready");
  if (autoReady && !own(desiredBefore(autoReady), name)) {
    return {
      why: `step "${autoReady.step.name}" runs before the step that composes it, so move it to the end of the pipeline`,
      forEver: true,
    };
  }
  if (autoReady)
    return { why: observed ? `step "${autoReady.step.name}" does not find it ready` : "it does not exist yet" };
  const why =
    "no step marks it ready, and Crossplane never looks at the object itself. Add function-auto-ready, or set its readiness in your code";
  return { why, forEver: healthy, undecided: true };
}
