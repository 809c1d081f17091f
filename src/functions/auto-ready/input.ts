import * as z from "zod";
import { goStruct, objectFields } from "../sdk/input-schema.ts";

const GATED = "Needs the flag `--feature-gates=CELHealthcheckCustomizations=true`.";

export const inputSchema = goStruct("v1beta1.Input", {
  ...objectFields,
  ttl: z.string().describe("How long the response stays valid, such as `90s`. The default is `1m`."),
  celHealthCheckCustomization: z
    .record(z.string(), z.string())
    .describe(`CEL expressions over \`object\`, by \`<group>_<version>_<kind>\`, such as \`_v1_Pod\`. ${GATED}`),
  celHealthCheckCustomizationFrom: z
    .string()
    .describe(`The path of more such expressions in the context, with dots and brackets. ${GATED}`),
});

export type Input = z.infer<typeof inputSchema>;
