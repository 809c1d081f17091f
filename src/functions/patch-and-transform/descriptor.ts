import type { FunctionDescriptor } from "../descriptor.ts";

export const patchAndTransform: FunctionDescriptor = {
  name: "function-patch-and-transform",
  folder: "patch-and-transform",
  package: "xpkg.crossplane.io/crossplane-contrib/function-patch-and-transform:v0.10.0",
  inputGroups: ["pt.fn.crossplane.io"],
  inputKind: "Resources",
  advice: { markReady: "give it a readiness check of type None" },
};
