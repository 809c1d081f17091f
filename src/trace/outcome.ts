import { conditionOf } from "../kube/conditions.ts";
import type { Reconcile, Trace } from "./trace.ts";

/** How a run ended, for one line of a list. */
export interface Outcome {
  /** The worst of any XR, nested ones included. A run that was cut short has failed. */
  readonly status: "ready" | "not-ready" | "failed";
  /** The composed resources that exist at the end, those of nested XRs included. */
  readonly resources: number;
  /** How many of them had no schema to be checked against. */
  readonly unchecked: number;
  /** Why it is not ready. */
  readonly message?: string;
}

/** An Operation succeeds or fails, where an XR turns Ready. */
function stateOf({ xr, xrKind, error, composite }: Reconcile): Pick<Outcome, "status" | "message"> {
  const succeeded = conditionOf(composite, "Succeeded");
  const isOperation = xrKind.apiVersion.startsWith("ops.crossplane.io/");
  const condition = isOperation ? succeeded : conditionOf(composite, "Ready");
  const about = (text = "it is not ready"): string => `${xrKind.kind} ${xr}: ${text}`;
  if (error !== undefined) return { status: "failed", message: about(error) };
  if (composite === null || condition?.status === "True") return { status: "ready" };
  const status = isOperation && condition?.status === "False" ? "failed" : "not-ready";
  return { status, message: about(condition?.message) };
}

export function outcomeOf({ reconciles, cutShort }: Pick<Trace, "reconciles" | "cutShort">): Outcome {
  const key = ({ xr, xrKind }: Reconcile): string => `${xrKind.kind}.${xrKind.apiVersion} ${xr}`;
  const last = [...new Map(reconciles.map((reconcile) => [key(reconcile), reconcile])).values()];
  const existing = last.filter(({ composite }) => composite);
  const counts = {
    resources: existing.reduce((sum, { composed }) => sum + Object.keys(composed).length, 0),
    unchecked: existing.reduce((sum, { unchecked = [] }) => sum + unchecked.length, 0),
  };
  if (cutShort) return { status: "failed", ...counts, message: `cut short: ${cutShort.limit}` };
  if (last.length === 0) return { status: "not-ready", ...counts, message: "nothing was reconciled" };
  const states = last.map(stateOf);
  const worst = states.find(({ status }) => status === "failed") ?? states.findLast(({ status }) => status !== "ready");
  return { status: "ready", ...worst, ...counts };
}
