import { listAt, stringAt } from "../../kube/json.ts";
import { Status, Target } from "../../protocol/messages.ts";
import type { GoType } from "../sdk/go-decoding.ts";
import { addCondition } from "../sdk/response.ts";
import { timeError } from "../sdk/time.ts";
import { decodeField } from "./decoding.ts";
import type { Draft } from "./draft.ts";
import { TemplateFault } from "./fault.ts";
import type { Manifest } from "./output.ts";

const RESERVED = ["Ready", "Synced", "Healthy", "UpToDate"];

const STATUSES = new Map([
  ["True", Status.CONDITION_TRUE],
  ["False", Status.CONDITION_FALSE],
  ["Unknown", Status.CONDITION_UNKNOWN],
]);

const inherited = (name: string, holds: "string" | "number" = "string"): GoType => ({
  name,
  holds,
  embeddedIn: "Condition",
});

const CONDITIONS: GoType = {
  name: "[]main.TargetedCondition",
  holds: "array",
  items: {
    name: "main.TargetedCondition",
    holds: "object",
    fields: new Map<string, GoType>([
      ["type", inherited("v2.ConditionType")],
      ["status", inherited("v1.ConditionStatus")],
      ["lastTransitionTime", inherited("string")],
      ["reason", inherited("v2.ConditionReason")],
      ["message", inherited("string")],
      ["observedGeneration", inherited("int64", "number")],
      ["target", { name: "main.CompositionTarget", holds: "string" }],
    ]),
  },
};

export function addClaimConditions({ response, notes }: Draft, manifest: Manifest): void {
  const prefix = "cannot get Conditions from input";
  const conditions = listAt(decodeField(manifest, "conditions", CONDITIONS, prefix));
  for (const [index, condition] of conditions.entries()) {
    const time = stringAt(condition, "lastTransitionTime");
    const cause = time === undefined ? undefined : timeError(time);
    if (cause === undefined) continue;
    const range = manifest.locate(["conditions", index, "lastTransitionTime"]);
    throw new TemplateFault(`${prefix}: cannot unmarshal value from JSON: ${cause}`, { message: cause, range });
  }
  for (const [index, condition] of conditions.entries()) {
    const field = (name: string): string => stringAt(condition, name) ?? "";
    const [type, status, message] = [field("type"), field("status"), field("message")];
    if (RESERVED.includes(type)) {
      const range = manifest.locate(["conditions", index, "type"]);
      throw new TemplateFault(`cannot set ClaimCondition type: ${type} is a reserved Crossplane Condition`, { range });
    }
    if (status !== "" && !STATUSES.has(status)) {
      notes.ignored.push({
        message: `Condition ${type} gets the status Unknown, because "${status}" is neither "True" nor "False".`,
        range: manifest.locate(["conditions", index, "status"]),
      });
    }
    addCondition(response, {
      type,
      status: STATUSES.get(status) ?? Status.CONDITION_UNKNOWN,
      reason: field("reason"),
      message: message || undefined,
      target: field("target") === "CompositeAndClaim" ? Target.COMPOSITE_AND_CLAIM : Target.COMPOSITE,
    });
  }
}
