import type { FunctionDescriptor } from "../descriptor.ts";

export const sequencer: FunctionDescriptor = {
  name: "function-sequencer",
  folder: "sequencer",
  package: "xpkg.crossplane.io/crossplane-contrib/function-sequencer:v0.6.0",
  inputGroups: ["sequencer.fn.crossplane.io"],
  inputKind: "Input",
};
