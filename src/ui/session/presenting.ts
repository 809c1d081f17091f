import type { TraceSummary } from "../../trace/summary.ts";
import type { Fetcher } from "./reconciles.ts";
import { type Session, useSession } from "./store.ts";

/** A run as the page holds it, with whatever else changes when it comes on screen. */
export type Presentation = Partial<Session> & { readonly summary: TraceSummary; readonly fetchReconcile: Fetcher };

let waiting: Presentation | undefined;

function followed(summary: TraceSummary, { from, xr, toEnd }: NonNullable<Session["follow"]>): number {
  const indexes = summary.reconciles.flatMap((one, i) => (one.end >= from && (xr ?? one.xr) === one.xr ? i : []));
  return indexes.at(toEnd ? -1 : 0) ?? summary.reconciles.length - 1;
}

function wantedIndex(summary: TraceSummary): number {
  return Math.max(0, Math.min(useSession.getState().selection.reconcile, summary.reconciles.length - 1));
}

/** Puts a run on screen in one step, once its selected reconcile has arrived, so that no view sees half of it. */
export async function present(next: Presentation): Promise<void> {
  waiting = next;
  const { follow, selection } = useSession.getState();
  if (follow && next.run !== undefined && next.running === false) {
    useSession.setState({ follow: undefined, selection: { ...selection, reconcile: followed(next.summary, follow) } });
  }
  const reconcileIndex = wantedIndex(next.summary);
  const reconcile = await next.fetchReconcile(reconcileIndex);
  if (waiting !== next) return;
  if (reconcileIndex !== wantedIndex(next.summary)) return present(next);
  waiting = undefined;
  useSession.setState({ ...next, reconcile, reconcileIndex });
}

export function forgetPresentation(): void {
  waiting = undefined;
}

export async function showSelectedReconcile(): Promise<void> {
  const { summary, fetchReconcile } = useSession.getState();
  if (!summary || waiting) return;
  const reconcileIndex = wantedIndex(summary);
  const reconcile = await fetchReconcile(reconcileIndex);
  const current = useSession.getState().fetchReconcile === fetchReconcile && reconcileIndex === wantedIndex(summary);
  if (reconcile && current) useSession.setState({ reconcile, reconcileIndex });
}
