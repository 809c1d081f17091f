import { type Json, listAt, objectAt, stringAt } from "../../../../kube/json.ts";
import { expressionReads } from "./expression.ts";
import type { Read } from "./trail.ts";

/** function-sequencer's conditions, and function-auto-ready's health checks, which call the resource `object`. */
function celReads(input: Json | undefined): Read[] {
  const conditions = listAt(input, "rules").flatMap((rule) => stringAt(rule, "condition") ?? []);
  const checks = Object.values(objectAt(input, "celHealthCheckCustomization") ?? {});
  return [...conditions, ...checks.map((check) => `object = resource\n${check}`)].flatMap(expressionReads);
}

/** The conditions that function-status-transformer waits to be True. It names resources by regular expression. */
function matcherReads(input: Json | undefined): Read[] {
  const matchers = listAt(input, "statusConditionHooks").flatMap((hook) => listAt(hook, "matchers"));
  return matchers.flatMap((matcher) => {
    const awaited = listAt(matcher, "conditions").filter((condition) => stringAt(condition, "status") === "True");
    return listAt(matcher, "resources").flatMap((each) => {
      const resource = (stringAt(each, "name") ?? "").replaceAll(/^\^|\$$/g, "").replace(/[^\w-].*/, "*");
      const path = ["status", "conditions", 0, "type"];
      return awaited.map((condition) => ({ resource, path, comparedWith: stringAt(condition, "type") }));
    });
  });
}

/** What the steps that only judge resources read of them. */
export const checkingReads = (input: Json | undefined): Read[] => [...celReads(input), ...matcherReads(input)];
