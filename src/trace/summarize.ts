import { listAt, stringAt } from "../kube/json.ts";
import { memo } from "../kube/memo.ts";
import type { ReconcileSummary, TraceSummary } from "./summary.ts";
import type { Reconcile, Trace } from "./trace.ts";

export const summarizeReconcile = memo((reconcile: Reconcile): ReconcileSummary => {
  const { at, end, xr, xrKind, triggers, error, deleted, composite, composed } = reconcile;
  const steps = reconcile.steps.map(({ name, passes }) => ({
    name,
    passes: passes.length,
    cached: passes.some((pass) => pass.cached),
  }));
  const condition = listAt(composite, "status", "conditions").find((item) => stringAt(item, "type") === "Ready");
  const outcome = {
    steps,
    error,
    deleted,
    unheard: reconcile.unheard,
    ready: stringAt(condition, "status"),
    gone: composite === null,
    resources: Object.keys(composed).length,
  };
  return {
    at,
    end,
    xr,
    xrKind,
    triggers,
    ...outcome,
    wrote: reconcile.controller?.wrote ?? true,
    shape: JSON.stringify(outcome),
  };
});

export function summarize(trace: Trace): TraceSummary {
  return { ...trace, reconciles: trace.reconciles.map(summarizeReconcile) };
}

/** The last reconcile of each XR. */
export function lastReconciles(trace: Trace): Reconcile[] {
  const key = ({ xr, xrKind }: Reconcile): string => `${xrKind.apiVersion} ${xrKind.kind} ${xr}`;
  const ran = trace.reconciles.filter(({ unheard }) => !unheard);
  return [...new Map(ran.map((reconcile) => [key(reconcile), reconcile])).values()];
}
