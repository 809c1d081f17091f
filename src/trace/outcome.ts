import { conditionOf } from "../kube/conditions.ts";
import { displayName, identityOf } from "../kube/identity.ts";
import { isUsage } from "../kube/usage.ts";
import { givesUp } from "./operations.ts";
import { withoutWebhook } from "./teardown.ts";
import type { Reconcile, SupportingObject, Trace } from "./trace.ts";

/** How a run ended, for one line of a list. */
export interface Outcome {
  /** The worst of any XR, claim or Operation, nested XRs included. A run that was cut short has failed. */
  readonly status: "ready" | "not-ready" | "failed";
  /** The composed resources that exist at the end, those of nested XRs included. */
  readonly resources: number;
  /** How many of them had no schema to be checked against. */
  readonly unchecked: number;
  /** Why it is not ready. */
  readonly message?: string;
}

type State = Pick<Outcome, "status" | "message">;

/** An Operation succeeds or fails, where an XR turns Ready. `cause` is why its last attempt failed. */
function stateOf({ xr, xrKind, operation, error, composite, refusals }: Reconcile, cause?: string): State {
  const condition = conditionOf(composite, operation ? "Succeeded" : "Ready");
  const about = (text = "it is not ready"): string => `${xrKind.kind} ${xr}: ${text}`;
  if (error !== undefined) return { status: "failed", message: about(cause ? `${error}: ${cause}` : error) };
  // A function may call a resource ready that the cluster never took.
  if (condition?.status === "True" && refusals?.[0])
    return { status: "not-ready", message: about(refusals[0].message) };
  if (composite === null || condition?.status === "True") return { status: "ready" };
  const status = operation && condition?.status === "False" ? "failed" : "not-ready";
  return { status, message: about(condition?.message) };
}

/** The claims, CronOperations and WatchOperations that fail. A Usage that fails only waits, as a composed resource does. */
export function failingBeside({ supporting = [] }: Pick<Trace, "supporting">): SupportingObject[] {
  return supporting.filter(({ object, error }) => error !== undefined && !isUsage(identityOf(object)));
}

/** Several Operations may apply one object, which counts once. */
function countsOf(last: readonly Reconcile[]): Pick<Outcome, "resources" | "unchecked"> {
  const isUnchecked = new Map<unknown, boolean>();
  for (const { composite, composed, operation, unchecked } of last) {
    const names = new Set(unchecked);
    for (const [name, object] of Object.entries(composite ? composed : {}))
      isUnchecked.set(operation ? JSON.stringify(identityOf(object)) : isUnchecked.size, names.has(name));
  }
  return { resources: isUnchecked.size, unchecked: [...isUnchecked.values()].filter(Boolean).length };
}

export function outcomeOf(trace: Pick<Trace, "reconciles" | "cutShort" | "supporting" | "stuck">): Outcome {
  const { reconciles, cutShort, stuck = [] } = trace;
  const key = ({ xr, xrKind }: Reconcile): string => `${xrKind.kind}.${xrKind.apiVersion} ${xr}`;
  const last = [...new Map(reconciles.map((reconcile) => [key(reconcile), reconcile])).values()];
  const counts = countsOf(last);
  if (cutShort) return { status: "failed", ...counts, message: `cut short: ${cutShort.limit}` };
  const attempts = reconciles.filter((reconcile) => reconcile.operation && !givesUp(reconcile));
  const causes = new Map(attempts.map((attempt) => [key(attempt), attempt.error]));
  const states: State[] = [
    ...last.map((reconcile) => stateOf(reconcile, givesUp(reconcile) ? causes.get(key(reconcile)) : undefined)),
    ...failingBeside(trace).map(
      ({ object, error }): State => ({ status: "failed", message: `${displayName(identityOf(object))}: ${error}` }),
    ),
    ...stuck.slice(0, 1).map(
      ({ object, reason }): State => ({
        status: "not-ready",
        message: `${displayName(object)} is not deleted: ${withoutWebhook(reason)}`,
      }),
    ),
  ];
  if (states.length === 0) return { status: "not-ready", ...counts, message: "nothing was reconciled" };
  const worst = states.find(({ status }) => status === "failed") ?? states.findLast(({ status }) => status !== "ready");
  return { status: "ready", ...worst, ...counts };
}
