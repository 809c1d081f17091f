import { displayName, identityOf } from "../../kube/identity.ts";
import { memo } from "../../kube/memo.ts";
import { givesUp } from "../../trace/operations.ts";
import { failingBeside, outcomeOf } from "../../trace/outcome.ts";
import type { Reconcile, Trace } from "../../trace/trace.ts";
import { lastIndexes } from "../session/reconciles.ts";
import { count } from "../wording.ts";
import { failureOf, type Headline, headline, isPaused } from "./headline.ts";

function statusOf(reconcile: Reconcile): string {
  return outcomeOf({ reconciles: [reconcile] }).status;
}

/** An XR is named only where there are several. */
function cause(trace: Trace, last: readonly Reconcile[]): string | undefined {
  const failed = last.filter((one) => statusOf(one) === "failed");
  const [first] = failed;
  if (!first) {
    const [beside] = failingBeside(trace);
    if (beside) return displayName(identityOf(beside.object));
    if (last.every(({ operation }) => operation)) return last.length > 1 ? count(last.length, "Operation") : undefined;
    const ready = last.filter((one) => statusOf(one) === "ready").length;
    if (last.length < 2) return undefined;
    return ready === last.length ? count(ready, "XR") : `${ready} of ${last.length} XRs ready`;
  }
  const how = givesUp(first) ? "no retries left" : failureOf(first);
  if (last.length === 1) return first.refused ? "the XR is not valid" : how;
  const who = `${first.xrKind.kind} ${first.xr}${failed.length > 1 ? ` and ${failed.length - 1} more` : ""}`;
  return how === undefined || failed.length > 1 ? who : `${who}: ${how}`;
}

function titleOf(trace: Trace, last: readonly Reconcile[]): Omit<Headline, "facts"> {
  const { status } = outcomeOf(trace);
  if (trace.cutShort) return { tone: "warn", title: "Cut short" };
  if (last.length > 0 && last.every(({ refused }) => refused)) return { tone: "bad", title: "Refused" };
  if (status === "failed") return { tone: "bad", title: "Failed" };
  if (last.length === 0) return { tone: "neutral", title: trace.supporting ? "Nothing ran" : "No XR was reconciled" };
  if (trace.stuck) return { tone: "warn", title: "Deletion stuck" };
  if (last.every(({ composite }) => composite === null)) return { tone: "neutral", title: "Deleted" };
  if (last.some(({ composite }) => isPaused(composite))) return { tone: "neutral", title: "Paused" };
  const [done, pending] = last.every(({ operation }) => operation)
    ? ["Succeeded", "Not finished"]
    : ["Ready", "Not ready"];
  return status === "ready" ? { tone: "good", title: done } : { tone: "neutral", title: pending };
}

/** One line on how a whole run ended. It has a tick only when every XR is Ready and nothing is wrong or unknown. */
export const runHeadline = memo((trace: Trace): Headline => {
  const last = lastIndexes(trace).flatMap((index) => trace.reconciles[index] ?? []);
  if (last.length === 0) return { ...titleOf(trace, last), facts: [cause(trace, last) ?? []].flat() };
  const cutOff = last.find(({ incomplete }) => incomplete !== undefined);
  if (cutOff) return headline(cutOff);
  const sum = (of: (reconcile: Reconcile) => number): number => last.reduce((total, one) => total + of(one), 0);
  const { resources, unchecked } = outcomeOf(trace);
  const invalid = sum(({ applied = {} }) => Object.values(applied).filter((outcome) => outcome === "invalid").length);
  const errors = trace.findings.filter(({ severity }) => severity === "error").length;
  const deleted = trace.reconciles.reduce((total, one) => total + one.deleted.length, 0);
  const settled = trace.reconciles.flatMap(({ steps }) => steps.filter(({ outcome }) => outcome === "stable"));
  const passes = settled.reduce((most, step) => Math.max(most, step.passes.length), 0);
  const { tone, title } = titleOf(trace, last);
  const facts = [
    cause(trace, last),
    trace.stuck && `${count(trace.stuck.length, "object")} left`,
    (resources > 0 || !trace.stuck) && count(resources, "resource"),
    unchecked > 0 && `${unchecked} unchecked`,
    invalid > 0 && `${invalid} invalid`,
    deleted > 0 && `${deleted} deleted`,
    tone !== "bad" && errors > 0 && count(errors, "error"),
    tone !== "bad" && passes > 1 && `${passes} passes`,
  ].filter((fact) => typeof fact === "string");
  if (trace.checking) return { tone: "neutral", title: "Checking…", facts };
  return { tone: tone !== "bad" && errors + invalid > 0 ? "warn" : tone, title, facts };
});
