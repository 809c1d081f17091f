import * as z from "zod";
import { goStruct, objectFields } from "../sdk/input-schema.ts";

export const inputSchema = goStruct("v1beta1.Input", {
  ...objectFields,
  module: z
    .string()
    .describe("The CUE module to render, as path@vX.Y.Z. Any folder whose cue.mod/module.cue has that path serves."),
  expectedDigest: z
    .string()
    .describe("The digest that the module's OCI manifest must have. Fixpoint checks only that it is well formed."),
});
