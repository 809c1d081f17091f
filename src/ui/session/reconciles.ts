import { useEffect, useMemo, useState } from "react";
import type { TraceSummary } from "../../trace/summary.ts";
import type { Reconcile } from "../../trace/trace.ts";
import { useSession } from "./store.ts";

/** Fetches one reconcile of a run. Undefined when the run is no longer kept. */
export type Fetcher = (index: number) => Promise<Reconcile | undefined>;

const KEPT = 24;

/** Hands out the same object again, so that what views derived from it stays valid. */
export function remembering(fetch: Fetcher): Fetcher {
  const kept = new Map<number, Reconcile>();
  return async (index) => {
    const reconcile = kept.get(index) ?? (await fetch(index));
    if (!reconcile) return undefined;
    kept.delete(index);
    kept.set(index, reconcile);
    for (const oldest of [...kept.keys()].slice(0, -KEPT)) kept.delete(oldest);
    return reconcile;
  };
}

/** Another reconcile of the run on screen. The one before stays until it arrives. */
export function useReconcile(index: number | undefined): Reconcile | undefined {
  const fetch = useSession((session) => session.fetchReconcile);
  const [reconcile, setReconcile] = useState<Reconcile>();
  useEffect(() => {
    let wanted = true;
    if (index !== undefined) void fetch(index).then((found) => wanted && found && setReconcile(found));
    return () => {
      wanted = false;
    };
  }, [fetch, index]);
  return index === undefined ? undefined : reconcile;
}

/** Two XRs of different kinds may have one name. */
export function xrKey({ xr, xrKind }: Pick<Reconcile, "xr" | "xrKind">): string {
  return `${xrKind.kind} ${xr} ${xrKind.apiVersion}`;
}

/** The indexes of the reconciles that are of the same XR as this one, itself included. */
export function historyOf(summary: TraceSummary | undefined, index: number): number[] {
  const subject = summary?.reconciles[index];
  if (!summary || !subject) return [];
  return summary.reconciles.flatMap((other, i) =>
    other.xr === subject.xr && xrKey(other) === xrKey(subject) ? i : [],
  );
}

/** The index of each XR's last reconcile. */
export function lastIndexes(summary: TraceSummary): number[] {
  return [...new Map(summary.reconciles.map((reconcile, index) => [xrKey(reconcile), index])).values()];
}

/** The XR's nearest earlier entry in which a reconcile really ran. */
export function ranBefore(summary: TraceSummary | undefined, index: number): number | undefined {
  return historyOf(summary, index).findLast((other) => other < index && !summary?.reconciles[other]?.unheard);
}

/** As `useReconcile`, but an entry that nothing woke has the steps of the reconcile before it, which still stand. */
export function useStandingReconcile(index: number | undefined): Reconcile | undefined {
  const summary = useSession((session) => session.summary);
  const reconcile = useReconcile(index);
  const ran = useReconcile(index !== undefined && reconcile?.unheard ? ranBefore(summary, index) : undefined);
  return useMemo(() => (reconcile?.unheard ? ran && { ...reconcile, steps: ran.steps } : reconcile), [reconcile, ran]);
}
