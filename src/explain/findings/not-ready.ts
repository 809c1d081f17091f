import { conditionOf } from "../../kube/conditions.ts";
import { identityOf } from "../../kube/identity.ts";
import { type JsonObject, own } from "../../kube/json.ts";
import { memo } from "../../kube/memo.ts";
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
import { type Occurrence, once } from "../occurrence.ts";
import { agree, quoted } from "../wording.ts";

interface Reason {
  readonly why: string;
  /** Waiting will not help. */
  readonly forEver?: boolean;
  readonly undecided?: boolean;
}

export function* notReady(evidence: Evidence): Generator<Occurrence> {
  for (const run of evidence.reconciles.filter(
    ({ standing, reconcile }) => standing && reconcile.error === undefined,
  )) {
    const last = lastStep(run);
    if (!last || !run.reconcile.composite || conditionOf(run.reconcile.composite, "Ready")?.status !== "False")
      continue;

    if (last.final.response?.desired?.composite?.ready === "READY_FALSE") {
      const setter =
        run.steps.findLast(({ final }) => final.request.desired?.composite?.ready !== "READY_FALSE") ?? last;
      const held = setter.final.notes?.withheld?.filter(({ cause }) => cause !== "guard").map(({ name }) => name) ?? [];
      const message = `${run.lane} is not Ready because step "${setter.step.name}" marks the XR itself not ready, ${held.length > 0 ? `while it leaves out ${quoted(held)}` : "whatever its resources say"}.`;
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
      const report = () => ({
        severity: reason.forEver ? ("warning" as const) : ("info" as const),
        message,
        range,
        cell,
        fixes: reason.undecided ? addAutoReady(evidence, last) : [],
      });
      yield { key: `${names.join()} ${reason.why}`, standing: true, report };
    }
  }
}

const notedReasons = memo(
  ({ final }: StepRun) =>
    new Map(final.notes?.readiness?.filter(({ ready }) => !ready).map(({ name, why }) => [name, why])),
);

/** Kinds that have no status, so that an object is as ready as it will ever be once it exists. */
const STATUSLESS =
  /^(ConfigMap|Secret|ServiceAccount|NetworkPolicy|LimitRange|StorageClass|EnvironmentConfig|(Cluster)?(Role|RoleBinding|ProviderConfig))$/;

function neverReports(observed: JsonObject | undefined): boolean {
  return observed !== undefined && STATUSLESS.test(identityOf(observed).kind) && !conditionOf(observed, "Ready");
}

function judged({ step }: StepRun, why: string, observed: JsonObject | undefined): Reason {
  const verdict = `step "${step.name}" finds that ${why}`;
  if (!why.endsWith("no Ready condition") || !neverReports(observed)) return { why: verdict };
  const cure =
    step.builtIn === "function-patch-and-transform"
      ? "give it a readiness check of type None"
      : "mark it ready in your code";
  return { why: `${verdict}. A ${identityOf(observed).kind} never gets one, so ${cure}`, forEver: true };
}

function reasonFor(last: StepRun, name: string): Reason {
  const { steps } = last.run;
  const observed = own(observedIn(last), name)?.resource;
  for (const run of steps.toReversed()) {
    const [before, after] = [own(desiredBefore(run), name)?.ready, own(desiredAfter(run), name)?.ready];
    const why = notedReasons(run).get(name);
    if (why !== undefined) return judged(run, why, observed);
    if (after === "READY_FALSE" && before !== after) return { why: `step "${run.step.name}" says so` };
    if (before === "READY_TRUE" && after !== before)
      return { why: `step "${run.step.name}" clears the readiness that an earlier step set`, forEver: true };
  }
  const healthy = neverReports(observed) || (observed && conditionOf(observed, "Ready")?.status === "True");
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
