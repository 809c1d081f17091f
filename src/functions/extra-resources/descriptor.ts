import type { FunctionDescriptor } from "../descriptor.ts";

export const extraResources: FunctionDescriptor = {
  name: "function-extra-resources",
  folder: "extra-resources",
  package: "xpkg.crossplane.io/crossplane-contrib/function-extra-resources:v0.3.0",
  inputGroups: ["extra-resources.fn.crossplane.io"],
  inputKind: "Input",
  readsLookupsFrom: ["resources"],
};
