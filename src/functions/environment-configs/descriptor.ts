import type { FunctionDescriptor } from "../descriptor.ts";

export const environmentConfigs: FunctionDescriptor = {
  name: "function-environment-configs",
  folder: "environment-configs",
  package: "xpkg.crossplane.io/crossplane-contrib/function-environment-configs:v0.7.0",
  inputGroups: ["environmentconfigs.fn.crossplane.io"],
  inputKind: "Input",
  readsLookupsFrom: ["resources"],
  role: "loads the environment",
  advice: { noNamespace: "The kind is cluster-scoped, so remove the object's namespace." },
};
