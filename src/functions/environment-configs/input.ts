import * as z from "zod";
import { goEnum, goJson, goStruct, objectFields } from "../sdk/input-schema.ts";
import { lookupFields, resolutionPolicy } from "../sdk/lookups/schema.ts";

const shared = lookupFields("EnvironmentSource");

const source = goStruct("v1beta1.EnvironmentSource", {
  ...shared.source,
  selector: goStruct("v1beta1.EnvironmentSourceSelector", {
    mode: goEnum("v1beta1.EnvironmentSourceSelectorModeType", ["Single", "Multiple"]).describe(
      "Single, the default, needs exactly one match. Only Multiple uses minMatch, maxMatch and sortByFieldPath.",
    ),
    ...shared.selector,
  }).describe("The labels to look for, for type Selector."),
  toFieldPath: z.string().describe("Where in the environment the data goes. The default is its top."),
});

export const inputSchema = goStruct("v1beta1.Input", {
  ...objectFields,
  spec: goStruct("v1beta1.InputSpec", {
    environmentConfigs: z.array(source).describe("The EnvironmentConfigs to merge, in order. Later ones win."),
    defaultData: z.record(z.string(), goJson()).describe("Values that the environment and every config override."),
    policy: resolutionPolicy,
  }).describe("What to load into the environment."),
});

export type ConfigSource = z.infer<typeof source>;
