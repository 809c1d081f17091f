import { conditionOf } from "../kube/conditions.ts";
import { memo } from "../kube/memo.ts";
import type { Reconcile, Trace } from "./trace.ts";

/** Equal for two reconciles that ran the same passes with the same outcome, so that a run of them can be folded. */
export const foldingKey = memo(({ steps, error, deleted, unheard, composite, composed }: Reconcile): string => {
  const calls = steps.map(({ name, passes }) => [name, passes.map(({ cached }) => cached)]);
  const ready = composite === null ? "gone" : conditionOf(composite, "Ready")?.status;
  return JSON.stringify([calls, error, deleted, unheard, ready, Object.keys(composed).length]);
});

/** The last reconcile of each XR. */
export function lastReconciles(trace: Trace): Reconcile[] {
  const key = ({ xr, xrKind }: Reconcile): string => `${xrKind.apiVersion} ${xrKind.kind} ${xr}`;
  const ran = trace.reconciles.filter(({ unheard }) => !unheard);
  return [...new Map(ran.map((reconcile) => [key(reconcile), reconcile])).values()];
}
