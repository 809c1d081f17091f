import { useMemo } from "react";
import type { Reconcile, Trace } from "../../trace/trace.ts";
import { useSession } from "./store.ts";

/** Two XRs of different kinds may have one name. */
export function xrKey({ xr, xrKind }: Pick<Reconcile, "xr" | "xrKind">): string {
  return `${xrKind.kind} ${xr} ${xrKind.apiVersion}`;
}

/** The indexes of the reconciles that are of the same XR as this one, itself included. */
export function historyOf(trace: Trace | undefined, index: number): number[] {
  const subject = trace?.reconciles[index];
  if (!trace || !subject) return [];
  return trace.reconciles.flatMap((other, i) => (other.xr === subject.xr && xrKey(other) === xrKey(subject) ? i : []));
}

/** The index of each XR's last reconcile. */
export function lastIndexes(trace: Trace): number[] {
  return [...new Map(trace.reconciles.map((reconcile, index) => [xrKey(reconcile), index])).values()];
}

/** The XR's nearest earlier entry in which a reconcile really ran. */
function ranBefore(trace: Trace | undefined, index: number): number | undefined {
  return historyOf(trace, index).findLast((other) => other < index && !trace?.reconciles[other]?.unheard);
}

/** A reconcile of the run on screen. An entry that nothing woke has the steps of the one before it, which still stand. */
export function useReconcileWithSteps(index: number | undefined): Reconcile | undefined {
  const trace = useSession((session) => session.trace);
  return useMemo(() => {
    const reconcile = trace?.reconciles[index ?? -1];
    if (!reconcile?.unheard) return reconcile;
    return { ...reconcile, steps: trace?.reconciles[ranBefore(trace, index ?? -1) ?? -1]?.steps ?? [] };
  }, [trace, index]);
}
