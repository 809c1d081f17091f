import type { Reconcile, Trace } from "./trace.ts";

/** A trace without its messages and objects: what a terminal lists. */
export interface TraceSummary extends Omit<Trace, "reconciles"> {
  readonly reconciles: readonly ReconcileSummary[];
}

export interface ReconcileSummary
  extends Pick<Reconcile, "at" | "end" | "xr" | "xrKind" | "triggers" | "error" | "deleted" | "unheard"> {
  readonly steps: readonly { readonly name: string; readonly passes: number; readonly cached: boolean }[];
  /** The status of the XR's Ready condition, if it has one. */
  readonly ready?: string;
  /** The XR no longer exists. */
  readonly gone: boolean;
  readonly resources: number;
  readonly wrote: boolean;
  /** Equal for two reconciles that ran the same passes with the same outcome, so that a run of them can be folded. */
  readonly shape: string;
}
