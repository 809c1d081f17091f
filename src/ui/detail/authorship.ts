import { base64Encode } from "@bufbuild/protobuf/wire";
import { type Json, jsonEqual, own, type Path, stringAt, valueAt } from "../../kube/json.ts";
import type { StateJson } from "../../protocol/messages.ts";
import type { Step } from "../../trace/trace.ts";
import { COMPOSITE } from "../passes/desired-row.ts";

function objectIn(state: StateJson | undefined, name: string): Json | undefined {
  return (name === COMPOSITE ? state?.composite : own(state?.resources, name))?.resource;
}

/** The API server moves a Secret's `stringData` into its `data`. */
function storedValue(desired: Json | undefined, path: Path): Json | undefined {
  const isSecret = stringAt(desired, "apiVersion") === "v1" && stringAt(desired, "kind") === "Secret";
  const text = isSecret && path[0] === "data" ? stringAt(desired, "stringData", ...path.slice(1)) : undefined;
  return text === undefined ? valueAt(desired, ...path) : base64Encode(new TextEncoder().encode(text));
}

/**
 * The step that last changed a field of an applied object. Undefined when the value is not the pipeline's: Crossplane,
 * the API server or someone else wrote it.
 */
export function lastChangedBy(steps: readonly Step[], name: string, applied: Json, path: Path): Step | undefined {
  const finals = steps.flatMap((step) => step.passes.slice(-1).map((pass) => ({ step, ...pass })));
  if (name === COMPOSITE && path[0] === "status" && path[1] === "conditions") {
    const type = stringAt(applied, ...path.slice(0, 3), "type");
    const setter = finals.findLast(({ response }) =>
      response?.conditions?.some((condition) => condition.type === type),
    );
    if (setter) return setter.step;
  }
  if (steps.some(({ outcome }) => outcome !== "stable")) return undefined;
  const at = (state: StateJson | undefined): Json | undefined => storedValue(objectIn(state, name), path);
  if (!jsonEqual(at(finals.at(-1)?.response?.desired), valueAt(applied, ...path))) return undefined;
  return finals.findLast(({ request, response }) => !jsonEqual(at(request.desired), at(response?.desired)))?.step;
}
