import { type Condition, conditionsOf, timestamp, withConditions } from "../kube/conditions.ts";
import { quote } from "../kube/go-string.ts";
import { listAt, withValue } from "../kube/json.ts";
import { type Result, type RunFunctionResponse, Severity, Status, Target } from "../protocol/messages.ts";
import type { KubeEvent } from "../trace/trace.ts";
import { Failure } from "./failure.ts";
import type { Reconciliation } from "./reconciliation.ts";

const UNDETERMINED = {
  status: "Unknown",
  reason: "FatalError",
  message: "A fatal error occurred before the status of this condition could be determined.",
};

/** The event that a function's result becomes. A fatal result is thrown. */
export function eventOf(step: string, { severity, message }: Result, reason: string): KubeEvent {
  if (severity === Severity.FATAL) {
    throw new Failure(`pipeline step ${quote(step)} returned a fatal result: ${message}`, "fatal");
  }
  const doubt = severity === Severity.UNSPECIFIED ? " returned a result of unknown severity (assuming warning)" : "";
  const type = severity === Severity.NORMAL ? "Normal" : "Warning";
  return { type, reason, message: `Pipeline step ${quote(step)}${doubt}: ${message}` };
}

/** The events and conditions that composing collects. They reach the XR only when it is over. */
export class Report {
  readonly events: KubeEvent[] = [];
  private readonly claimEvents: KubeEvent[] = [];
  private readonly conditions: { readonly condition: Condition; readonly forClaim: boolean }[] = [];

  /** Takes in a step's final response. The first fatal result is thrown. */
  collect(step: string, response: RunFunctionResponse): void {
    for (const { type, status, reason, message, target } of response.conditions) {
      const word = status === Status.CONDITION_TRUE ? "True" : status === Status.CONDITION_FALSE ? "False" : "Unknown";
      this.conditions.push({
        condition: { type, status: word, reason, message },
        forClaim: target === Target.COMPOSITE_AND_CLAIM,
      });
    }
    for (const result of response.results) {
      const reason = result.reason || "ComposeResources";
      const event = eventOf(step, result, reason);
      this.events.push(event);
      if (result.target === Target.COMPOSITE_AND_CLAIM) this.claimEvents.push({ ...event, message: result.message });
    }
  }

  /** Emits the events and sets the conditions. Functions cannot set the system's own. */
  deliver(reconciliation: Reconciliation): void {
    const { profile, legacy, now } = reconciliation.controller;
    for (const event of this.events) reconciliation.events.push(event);
    reconciliation.controller.tellClaim?.(this.claimEvents);
    const custom = this.conditions.filter(({ condition }) => !profile.systemConditions.includes(condition.type));
    if (custom.length === 0) return;

    const lastTransitionTime = timestamp(now());
    let xr = withConditions(
      reconciliation.xr,
      ...custom.map(({ condition }) => ({ ...condition, lastTransitionTime })),
    );
    for (const { condition, forClaim } of custom) if (forClaim) reconciliation.claimConditions.add(condition.type);
    if (legacy && reconciliation.claimConditions.size > 0) {
      const types = new Set([...listAt(xr, "status", "claimConditionTypes"), ...reconciliation.claimConditions]);
      xr = withValue(xr, ["status", "claimConditionTypes"], [...types]);
    }
    reconciliation.xr = xr;
  }

  /** After a failure, each custom condition that was not returned this time turns Unknown. */
  markUndetermined(reconciliation: Reconciliation): void {
    const returned = this.conditions.map(({ condition }) => condition.type);
    const known = new Set([...reconciliation.controller.profile.systemConditions, ...returned]);
    const stale = conditionsOf(reconciliation.xr).filter(({ type }) => !known.has(type));
    reconciliation.mark(...stale.map((condition) => ({ ...condition, ...UNDETERMINED })));
  }
}
