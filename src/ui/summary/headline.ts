import { conditionOf } from "../../kube/conditions.ts";
import { valueAt } from "../../kube/json.ts";
import { givesUp } from "../../trace/operations.ts";
import type { Reconcile } from "../../trace/trace.ts";
import type { Tone } from "../primitives/badge.tsx";
import { clock, count } from "../wording.ts";

export interface Headline {
  readonly tone: Tone;
  readonly title: string;
  readonly facts: readonly string[];
}

export function whyNoPipeline(reconcile: Reconcile): string {
  const { unheard, refused, composite, error } = reconcile;
  if (givesUp(reconcile))
    return "The Operation has no retries left. The reconcile before this one shows why it failed.";
  if (refused) return "The API server refused the XR, so Crossplane never saw it.";
  if (unheard) return "No reconcile ran: a composed resource changed, and nothing woke the XR.";
  if (composite === null) return "No pipeline ran, because the XR is deleted.";
  if (isPaused(composite)) return "No pipeline ran, because the XR is paused.";
  if (valueAt(composite, "metadata", "deletionTimestamp")) return "No pipeline ran, because the XR is being deleted.";
  return error === undefined ? "No pipeline ran." : "The reconcile failed before its pipeline ran.";
}

export function isPaused(composite: Reconcile["composite"]): boolean {
  return conditionOf(composite, "Synced")?.reason === "ReconcilePaused";
}

/** What went wrong, as a phrase. Undefined when only the error itself can say. */
export function failureOf({ steps, refused }: Reconcile): string | undefined {
  if (refused) return "the API server refused it";
  const failed = steps.find(({ outcome }) => outcome !== "stable");
  if (failed?.outcome === "unstable") return `step ${failed.name} did not settle in ${failed.passes.length} passes`;
  return failed && `step ${failed.name} failed${failed.passes.length > 1 ? ` in pass ${failed.passes.length}` : ""}`;
}

function titleOf(reconcile: Reconcile): string {
  const { steps, error, composite } = reconcile;
  if (reconcile.refused) return "The API server refused the XR";
  const failure = failureOf(reconcile);
  if (failure !== undefined) return failure.charAt(0).toUpperCase() + failure.slice(1);
  if (error !== undefined) return "The reconcile failed";
  if (composite === null) return "The XR is deleted";
  if (steps.length === 0) return isPaused(composite) ? "Paused" : "No step ran";
  const passes = steps.flatMap((step) => step.passes);
  if (passes.length > 0 && passes.every(({ cached }) => cached)) return "Answered from the response cache";
  const most = Math.max(...steps.map((step) => step.passes.length));
  return most > 1 ? `Settled in ${most} passes` : `Ran ${count(steps.length, "step")}`;
}

/** One line on how a reconcile went. */
export function headline(reconcile: Reconcile): Headline {
  if (reconcile.unheard)
    return { tone: "warn", title: "A composed resource changed, and nothing woke the XR", facts: [] };
  if (reconcile.incomplete !== undefined)
    return { tone: "warn", title: "The log is incomplete", facts: [reconcile.incomplete] };
  const { steps, error, composite, composed, deleted, applied, at, end } = reconcile;
  const outcomes = Object.values(applied ?? {});
  const invalid = outcomes.filter((outcome) => outcome === "invalid").length;
  const written = applied ? outcomes.length - invalid : error === undefined ? Object.keys(composed).length : 0;
  const withheld = steps.flatMap(({ passes }) => passes.at(-1)?.notes?.withheld ?? []);
  const deferred = withheld.filter(({ cause, within }) => cause !== "guard" && within === undefined).length;
  const ready = conditionOf(composite, reconcile.operation ? "Succeeded" : "Ready");
  const failed = error !== undefined || steps.some(({ outcome }) => outcome !== "stable");
  // A log shows what the functions wanted, and not what became of it.
  const verb = applied || reconcile.triggers.length > 0 ? "applied" : "desired";
  const facts = [
    end > at && `blocked for ${clock(end - at)}`,
    steps.length > 0 &&
      (written > 0 ? `${count(written, "resource")} ${verb}` : failed ? "nothing applied" : `no resources ${verb}`),
    invalid > 0 && `${invalid} invalid`,
    deleted.length > 0 && `${deleted.length} deleted`,
    deferred > 0 && !failed && `${deferred} deferred`,
    ready && `${ready.type}=${ready.status}`,
  ];
  return {
    tone: failed ? "bad" : invalid > 0 ? "warn" : ready?.status === "True" ? "good" : "neutral",
    title: titleOf(reconcile),
    facts: facts.filter((fact) => typeof fact === "string"),
  };
}
