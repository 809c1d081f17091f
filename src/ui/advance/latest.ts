import { useMemo } from "react";
import type { Reconcile } from "../../trace/trace.ts";
import { historyOf, useReconcileWithSteps } from "../session/reconciles.ts";
import { useSession } from "../session/store.ts";

/** The selected XR's last reconcile. New events go at the end of the timeline, so this is the state that they meet. */
export function useLatestReconcile(): Reconcile | undefined {
  const trace = useSession((session) => session.trace);
  const index = useSession((session) => session.reconcileIndex);
  return useReconcileWithSteps(useMemo(() => historyOf(trace, index).at(-1), [trace, index]));
}
