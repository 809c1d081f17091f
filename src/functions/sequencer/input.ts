import * as z from "zod";
import { goEnum, goStruct, goTyped, objectFields } from "../sdk/input-schema.ts";

const rule = goStruct("v1beta1.SequencingRule", {
  sequence: z
    .array(goTyped("resource.Name", z.string()))
    .describe("Composition resource names, or regular expressions for them. Each waits until all before it are ready."),
  condition: z
    .string()
    .describe("CEL over `observed`, `desired` and `context`. While it is false, the rule delays nothing."),
  createOnly: z.boolean().describe("Order creation, but make no Usages for this rule."),
  deleteOnly: z.boolean().describe("Make Usages for this rule, but never delay creation."),
});

export const inputSchema = goStruct("v1beta1.Input", {
  ...objectFields,
  rules: z.array(rule).describe("The sequences, applied in order."),
  enableDeletionSequencing: z.boolean().describe("Add Usages, so that resources are deleted in the reverse order."),
  replayDeletion: z.boolean().describe("The `replayDeletion` of each Usage. The default is false."),
  usageVersion: goEnum("v1beta1.UsageVersion", ["v1", "v2"]).describe("Whose Usage kinds to make. The default is v2."),
  resetCompositeReadiness: z.boolean().describe("Mark the XR as not ready while a resource is held back."),
  cacheTTL: z.string().describe("How long the response stays valid, such as `90s`. The default is `1m`."),
});

export type Input = z.infer<typeof inputSchema>;
