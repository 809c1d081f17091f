import { identityOf } from "../../kube/identity.ts";
import { isObject, type Json, type JsonObject, listAt, stringAt } from "../../kube/json.ts";
import { Ready } from "../../protocol/messages.ts";
import { timeError } from "../sdk/time.ts";
import { HEALTH_CHECKS } from "./health-checks.ts";

export interface Verdict {
  readonly ready: Ready;
  /** A phrase, such as "it is not observed yet". */
  readonly why: string;
  readonly lacksCondition?: true;
}

const TEXT_FIELDS = ["type", "status", "reason", "message", "lastTransitionTime"];

/** The check for the object's kind, then its Ready condition. Neither ever marks a resource as not ready. */
export function builtInVerdict(observed: JsonObject): Verdict {
  const { apiVersion, kind } = identityOf(observed);
  const check = HEALTH_CHECKS.get(`${apiVersion} ${kind}`);
  const lack = check?.(observed);
  if (check && lack === undefined) return { ready: Ready.TRUE, why: `it passes the check for the kind ${kind}` };
  const verdict = conditionVerdict(listAt(observed, "status", "conditions"));
  return verdict.ready === Ready.TRUE || lack === undefined ? verdict : { ready: verdict.ready, why: lack };
}

function conditionVerdict(conditions: readonly Json[]): Verdict {
  const undecided = (why: string): Verdict => ({ ready: Ready.UNSPECIFIED, why });
  if (!conditions.every(decodes)) return undecided("one of its conditions is malformed, so none of them is read");
  const condition = conditions.find((candidate) => stringAt(candidate, "type") === "Ready");
  if (condition === undefined) return { ...undecided("it has no Ready condition"), lacksCondition: true };
  const [status, reason] = [stringAt(condition, "status"), stringAt(condition, "reason")];
  if (status === "True") return { ready: Ready.TRUE, why: "its Ready condition is True" };
  return undecided(`its Ready condition is ${status || "Unknown"}${reason ? ` (${reason})` : ""}`);
}

/** Whether Go can read this as a condition. An unquoted `True` is a boolean, and it cannot. */
function decodes(condition: Json): boolean {
  if (!isObject(condition)) return condition === null;
  const time = stringAt(condition, "lastTransitionTime");
  return (
    TEXT_FIELDS.every((field) => typeof (condition[field] ?? "") === "string") &&
    Number.isInteger(condition.observedGeneration ?? 0) &&
    (time === undefined || timeError(time) === undefined)
  );
}
