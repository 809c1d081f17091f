import * as z from "zod";
import { goEnum, goInteger, goJson, goStruct, goTyped, objectFields } from "../sdk/input-schema.ts";
import { ENVIRONMENT_ROUTES, RESOURCE_ROUTES, SECRET_ROUTES } from "./routes.ts";
import { transformSchema } from "./transforms/schema.ts";
import { MERGE_POLICIES } from "./write.ts";

export const READINESS_TYPES = [
  ...["MatchCondition", "MatchString", "MatchInteger", "MatchTrue", "MatchFalse"],
  ...["NonEmpty", "None"],
];
export const CONNECTION_TYPES = ["FromConnectionSecretKey", "FromFieldPath", "FromValue"];

const combine = goStruct("v1beta1.Combine", {
  variables: z
    .array(goStruct("v1beta1.CombineVariable", { fromFieldPath: z.string().describe("The field to read.") }))
    .describe("The values to combine. If one is missing, the patch has no source."),
  strategy: goEnum("v1beta1.CombineStrategy", ["string"]).describe("How to combine them. Required."),
  string: goStruct("v1beta1.StringCombine", {
    fmt: z.string().describe("A Go format with a verb for each variable, such as %s-%s."),
  }).describe("The format, for strategy string."),
});

const patchFields = {
  fromFieldPath: z.string().describe("The field to read, such as spec.size or metadata.labels[example.org/team]."),
  toFieldPath: z.string().describe("The field to write. The default is fromFieldPath. [*] writes each that exists."),
  combine: combine.describe("Several fields to make one string from, for the Combine types."),
  transforms: z.array(transformSchema).describe("Changes to the value on its way, in order."),
  policy: goStruct("v1beta1.PatchPolicy", {
    fromFieldPath: goEnum("v1beta1.FromFieldPathPolicy", ["Optional", "Required"]).describe(
      "Optional, the default, skips a patch without a source. Required holds back a resource that does not exist yet.",
    ),
    toFieldPath: goEnum("v1beta1.ToFieldPathPolicy", [...MERGE_POLICIES.keys()]).describe(
      "What happens to an existing value. The default is Replace. MergeObjects keeps it, and the Force policies do not.",
    ),
  }).describe("What to do about a missing source or an existing value."),
};

function patchType(types: Iterable<string>): z.ZodString {
  return goEnum("v1beta1.PatchType", [...types]).describe(
    "What the patch reads and what it writes. The default is FromCompositeFieldPath.",
  );
}

const composedPatch = goStruct("v1beta1.ComposedPatch", {
  type: patchType([...RESOURCE_ROUTES.keys(), "PatchSet"]),
  ...patchFields,
  patchSetName: z.string().describe("The patch set to insert here, for type PatchSet."),
});

const readinessCheck = goStruct("v1beta1.ReadinessCheck", {
  type: goEnum("v1beta1.ReadinessCheckType", READINESS_TYPES).describe("The test. None passes once it is observed."),
  fieldPath: z.string().describe("The field of the observed resource to test."),
  matchString: z.string().describe("The value that MatchString wants."),
  matchInteger: goInteger().describe("The value that MatchInteger wants. It never passes, since numbers are floats."),
  matchCondition: goStruct("v1beta1.MatchConditionReadinessCheck", {
    type: goTyped("v2.ConditionType", z.string()).describe("The condition's type, such as Ready."),
    status: goEnum("v1.ConditionStatus", ["True", "False", "Unknown"]).describe("The status it must have, in quotes."),
  }).describe("The condition that MatchCondition wants."),
});

const connectionDetail = goStruct("v1beta1.ConnectionDetail", {
  name: z.string().describe("The key in the XR's connection details."),
  type: goEnum("v1beta1.ConnectionDetailType", CONNECTION_TYPES).describe("Where the value comes from. Required."),
  fromConnectionSecretKey: z.string().describe("A key of the resource's own connection details."),
  fromFieldPath: z.string().describe("A field of the observed resource. Anything but a string is written as JSON."),
  value: z.string().describe("A fixed value, set once the resource is observed."),
});

const template = goStruct("v1beta1.ComposedTemplate", {
  name: z.string().describe("The resource's name in the desired state."),
  base: goJson().describe("The object before patching. Leave it out to patch what an earlier step produced."),
  patches: z.array(composedPatch).describe("Applied in order."),
  connectionDetails: z.array(connectionDetail).describe("What this resource adds to the XR's connection details."),
  readinessChecks: z.array(readinessCheck).describe("All must pass. With none, the Ready condition must be True."),
});

const patchSet = goStruct("v1beta1.PatchSet", {
  name: z.string().describe("What a patchSetName calls this set."),
  patches: z
    .array(goStruct("v1beta1.PatchSetPatch", { type: patchType(RESOURCE_ROUTES.keys()), ...patchFields }))
    .describe("The set's patches. A set cannot include another."),
});

export const inputSchema = goStruct("v1beta1.Resources", {
  ...objectFields,
  resources: z.array(template).describe("The resources to compose, each a base and its patches."),
  patchSets: z.array(patchSet).describe("Named lists of patches that resources can share."),
  environment: goStruct("v1beta1.Environment", {
    patches: z
      .array(goStruct("v1beta1.EnvironmentPatch", { type: patchType(ENVIRONMENT_ROUTES.keys()), ...patchFields }))
      .describe("Patches between the XR and the environment, applied before any resource."),
  }).describe("Changes to the environment in the pipeline's context."),
  writeConnectionSecretToRef: goStruct("v1beta1.WriteConnectionSecretToRef", {
    name: z.string().describe("The Secret's name."),
    namespace: z.string().describe("The Secret's namespace."),
    patches: z
      .array(goStruct("v1beta1.ConnectionSecretPatch", { type: patchType(SECRET_ROUTES.keys()), ...patchFields }))
      .describe("Patches from the XR to name or namespace."),
  }).describe("Names the connection Secret of a v2 XR that does not name one itself."),
});

export type Input = z.infer<typeof inputSchema>;
export type Template = z.infer<typeof template>;
export type Patch = z.infer<typeof composedPatch>;
export type Combine = z.infer<typeof combine>;
export type ReadinessCheck = z.infer<typeof readinessCheck>;
export type ConnectionDetail = z.infer<typeof connectionDetail>;
