import type { FunctionDescriptor } from "../descriptor.ts";

export const autoReady: FunctionDescriptor = {
  name: "function-auto-ready",
  folder: "auto-ready",
  package: "xpkg.crossplane.io/crossplane-contrib/function-auto-ready:v0.7.0",
  inputGroups: ["autoready.fn.crossplane.io"],
  inputKind: "Input",
  role: "judges readiness",
};
