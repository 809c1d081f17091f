import * as z from "zod";
import { goEnum, goStruct, objectFields } from "../sdk/input-schema.ts";

const status = () => goEnum("v1.ConditionStatus", ["True", "False", "Unknown"]);
const target = goEnum("v1beta1.Target", ["Composite", "CompositeAndClaim"]).describe(
  "Whether the claim gets it too. The default is Composite.",
);
const message = z.string().describe("A Go template over the named groups that the matchers captured: `{{ .Error }}`.");

const conditionMatcher = goStruct("v1beta1.ConditionMatcher", {
  type: z.string().describe("The condition to look at. One that is absent counts as Unknown."),
  status: status().describe("The status that it must have. Left out, any matches."),
  reason: z.string().describe("The reason that it must have. Left out, any matches."),
  message: z.string().describe("A regular expression that its message must contain. It may have named groups."),
});

const matcher = goStruct("v1beta1.Matcher", {
  name: z.string().describe("A label for people. It has no effect."),
  type: goEnum("v1beta1.MatchType", [
    "AllResourcesMatchAllConditions",
    "AllResourcesMatchAnyCondition",
    "AnyResourceMatchesAllConditions",
    "AnyResourceMatchesAnyCondition",
  ]).describe("How resources and conditions combine. The default is AllResourcesMatchAllConditions."),
  resources: z
    .array(
      goStruct("v1beta1.ResourceMatcher", {
        name: z.string().describe("A regular expression, not anchored, for the names of observed resources."),
      }),
    )
    .describe("The resources to look at. With none found, the matcher does not match."),
  conditions: z.array(conditionMatcher).describe("What their conditions must say."),
  includeCompositeAsResource: z.boolean().describe("Look at the XR's own conditions too."),
  includeExtraResources: z
    .boolean()
    .describe("Also match what function-extra-resources found, as `extra-resource.INTO.GROUP.KIND.NAMESPACE.NAME`."),
});

const setCondition = goStruct("v1beta1.SetCondition", {
  target,
  force: z.boolean().describe("Set it even if an earlier hook has set a condition of this type."),
  condition: goStruct("v1beta1.Condition", {
    type: z.string().describe("The condition's type. Crossplane skips Ready, Synced and Healthy."),
    status: status().describe("Anything but True and False gives Unknown."),
    reason: z.string().describe("A word in PascalCase."),
    message,
  }).describe("The condition to set."),
});

const createEvent = goStruct("v1beta1.CreateEvent", {
  target,
  event: goStruct("v1beta1.Event", {
    type: goEnum("v1beta1.EventType", ["Normal", "Warning"]).describe("The default is Normal."),
    reason: z.string().describe("A word in PascalCase."),
    message,
  }).describe("The event to record."),
});

const hook = goStruct("v1beta1.StatusConditionHook", {
  matchers: z.array(matcher).describe("All must match for the hook to act. With none, it never acts."),
  setConditions: z.array(setCondition).describe("Conditions for the XR."),
  createEvents: z.array(createEvent).describe("Events for the XR."),
});

export const inputSchema = goStruct("v1beta1.StatusTransformation", {
  ...objectFields,
  statusConditionHooks: z.array(hook).describe("Tried in order. The first to set a condition's type wins."),
});

export type ConditionMatcher = z.infer<typeof conditionMatcher>;
export type Matcher = z.infer<typeof matcher>;
export type Hook = z.infer<typeof hook>;
