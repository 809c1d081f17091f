import { conditionOf } from "../../kube/conditions.ts";
import { getField } from "../../kube/field-path/access.ts";
import { isObject, type Json, type JsonObject, own } from "../../kube/json.ts";
import type { ReadinessNote } from "../../trace/notes.ts";
import { dereference, Fault, within } from "../sdk/fault.ts";
import { marshalJson } from "../sdk/go-value.ts";
import type { ReadinessCheck } from "./input.ts";

const TIME = /^\d{4}-\d\d-\d\dT\d\d?:\d\d:\d\d(?:[.,]\d+)?(?:Z|[-+]\d\d:\d\d)$/;

export type Readiness = Omit<ReadinessNote, "name">;

/** Throws a Fault when a check meets a value of the wrong type. */
export function readinessOf(observed: JsonObject, checks: readonly ReadinessCheck[]): Readiness {
  const unreported = conditionOf(observed, "Ready") ? {} : ({ lacksCondition: true } as const);
  if (checks.length === 0) {
    const why = conditionObjection(observed, "Ready", "True");
    return why === undefined
      ? { ready: true, why: "its Ready condition is True" }
      : { ready: false, why, ...unreported };
  }
  for (const [index, check] of checks.entries()) {
    const why = within(`cannot run readiness check at index ${index}`, ["readinessChecks", index], () =>
      objection(check, observed),
    );
    if (why === undefined) continue;
    const waitsForReady = check.type === "MatchCondition" && check.matchCondition?.type === "Ready";
    return { ready: false, why: `its ${check.type} readiness check fails: ${why}`, ...(waitsForReady && unreported) };
  }
  return { ready: true, why: "its readiness checks pass" };
}

/** Why the check does not pass, or undefined when it does. */
function objection(check: ReadinessCheck, observed: JsonObject): string | undefined {
  const { type, fieldPath = "" } = check;
  if (type === "None") return undefined;
  if (type === "MatchCondition") {
    const wanted = dereference(check.matchCondition, ["matchCondition"]);
    return conditionObjection(observed, wanted.type ?? "", wanted.status ?? "");
  }
  const found = getField(observed, fieldPath);
  if (found.missing) return `${fieldPath} is missing`;
  if (found.error !== undefined) throw new Fault(found.error);
  if (type === "NonEmpty") return undefined;
  // Upstream wants an int64, but every observed number is a float64.
  if (type === "MatchInteger") throw new Fault(`${fieldPath}: not a (int64) number`);
  const wanted = type === "MatchString" ? (check.matchString ?? "") : type === "MatchTrue";
  if (typeof found.value !== typeof wanted) {
    throw new Fault(`${fieldPath}: not a ${type === "MatchString" ? "string" : "bool"}`);
  }
  return found.value === wanted ? undefined : `${fieldPath} is ${marshalJson(found.value)}, not ${marshalJson(wanted)}`;
}

/** An absent condition is Unknown, but only in a status that is there and that Go can decode. */
function conditionObjection(observed: JsonObject, type: string, wanted: string): string | undefined {
  const status = own(observed, "status");
  if (status === undefined) return `it has no ${type} condition`;
  if (!decodes(status)) return "its status.conditions are malformed";
  const condition = conditionOf(observed, type);
  if ((condition?.status ?? "Unknown") === wanted) return undefined;
  return condition ? `its ${type} condition is ${condition.status}, not ${wanted}` : `it has no ${type} condition`;
}

function decodes(status: Json): boolean {
  if (!isObject(status)) return status === null;
  const conditions = status.conditions ?? [];
  return Array.isArray(conditions) && conditions.every((item) => item === null || (isObject(item) && wellTyped(item)));
}

function wellTyped({ type, status, reason, message, lastTransitionTime, observedGeneration }: JsonObject): boolean {
  const time = lastTransitionTime ?? null;
  return (
    [type, status, reason, message].every((field) => typeof (field ?? "") === "string") &&
    (time === null || (typeof time === "string" && TIME.test(time))) &&
    Number.isInteger(observedGeneration ?? 0)
  );
}
