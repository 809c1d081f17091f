import type { FunctionDescriptor } from "../descriptor.ts";

export const statusTransformer: FunctionDescriptor = {
  name: "function-status-transformer",
  folder: "status-transformer",
  package: "xpkg.crossplane.io/crossplane-contrib/function-status-transformer:v0.5.1",
  inputGroups: ["function-status-transformer.fn.crossplane.io"],
  inputKind: "StatusTransformation",
  routineConditions: ["StatusTransformationSuccess"],
};
