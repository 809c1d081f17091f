import { isObject, type JsonObject, listAt, stringAt, withValue } from "./json.ts";

/** The start of the simulated clock, in milliseconds since 1970. */
export const EPOCH = Date.UTC(2024, 0, 1);

let latest: { readonly whole: number; readonly text: string } | undefined;

/** A time on the simulated clock as Kubernetes writes it, to the second. */
export function timestamp(seconds: number): string {
  const whole = Math.floor(seconds);
  if (latest?.whole !== whole)
    latest = { whole, text: new Date(EPOCH + whole * 1000).toISOString().replace(".000", "") };
  return latest.text;
}

export type Condition = {
  readonly type: string;
  readonly status: string;
  readonly reason: string;
  readonly message?: string;
  readonly lastTransitionTime?: string | null;
  readonly observedGeneration?: number;
};

function readCondition(entry: JsonObject): Condition {
  const { message, lastTransitionTime, observedGeneration } = entry;
  return {
    type: stringAt(entry, "type") ?? "",
    status: stringAt(entry, "status") ?? "",
    reason: stringAt(entry, "reason") ?? "",
    ...(typeof message === "string" && message !== "" && { message }),
    ...((typeof lastTransitionTime === "string" || lastTransitionTime === null) && { lastTransitionTime }),
    ...(typeof observedGeneration === "number" && observedGeneration !== 0 && { observedGeneration }),
  };
}

/** `status.conditions`, with only the fields that Crossplane's condition type has. */
export function conditionsOf(object: JsonObject | null | undefined): Condition[] {
  return listAt(object, "status", "conditions").filter(isObject).map(readCondition);
}

export function conditionOf(object: JsonObject | null | undefined, type: string): Condition | undefined {
  return conditionsOf(object).find((condition) => condition.type === type);
}

function sameCondition(a: Condition, b: Condition): boolean {
  const generations = [a.observedGeneration, b.observedGeneration];
  return (
    a.status === b.status &&
    a.reason === b.reason &&
    a.message === b.message &&
    (generations.includes(undefined) || generations[0] === generations[1])
  );
}

/** Replaces each condition of the same type, or appends it. One that says nothing new leaves the old in place. */
export function withConditions(object: JsonObject, ...conditions: readonly Condition[]): JsonObject {
  const all = conditionsOf(object);
  for (const condition of conditions.map(readCondition)) {
    const index = all.findIndex(({ type }) => type === condition.type);
    const old = all[index];
    if (old === undefined) all.push(condition);
    else if (!sameCondition(old, condition)) all[index] = condition;
  }
  return withValue(object, ["status", "conditions"], all);
}
