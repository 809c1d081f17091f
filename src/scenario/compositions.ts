import { identityOf } from "../kube/identity.ts";
import { isObject, type JsonObject, listAt, objectAt, own, stringAt, valueAt } from "../kube/json.ts";
import { pipelineSpecPath } from "../kube/operation.ts";
import { InputError, type SourceDocument } from "../kube/source.ts";
import { nameOf, typeOf } from "./objects.ts";
import type { Settings } from "./scenario.ts";

/** The `Kind.group` that a Composition composes. */
export function composedType({ object }: SourceDocument): string {
  return typeOf(valueAt(object, "spec", "compositeTypeRef"));
}

/** The `Kind.group` that an XRD defines. */
export function definedType({ object }: SourceDocument): string {
  return `${stringAt(object, "spec", "names", "kind")}.${stringAt(object, "spec", "group")}`;
}

export function pipelineOf({ object }: SourceDocument): JsonObject[] {
  return listAt(object, ...pipelineSpecPath(object), "pipeline").filter(isObject);
}

/** The name or labels by which an XR asks for a Composition. */
export function wishOf({ object }: SourceDocument): { name?: string; labels?: JsonObject } {
  const machinery = objectAt(object, "spec", "crossplane") ?? object.spec;
  return {
    name: stringAt(machinery, "compositionRef", "name"),
    labels: objectAt(machinery, "compositionSelector", "matchLabels"),
  };
}

/** Those of these Compositions that the XR's reference or selector allows; all of its type if that leaves none. */
export function selectableBy(xr: SourceDocument, compositions: readonly SourceDocument[]): SourceDocument[] {
  const { name, labels = {} } = wishOf(xr);
  const ofType = compositions.filter((composition) => composedType(composition) === typeOf(xr.object));
  const wished = ofType.filter((composition) =>
    name === undefined
      ? Object.entries(labels).every(
          ([key, value]) => own(objectAt(composition.object, "metadata", "labels"), key) === value,
        )
      : nameOf(composition) === name,
  );
  return wished.length > 0 ? wished : ofType;
}

/** In upstream's words, if the Composition is for another kind or version. */
export function typeMismatch(xr: SourceDocument, composition: SourceDocument): InputError | undefined {
  const wanted = identityOf(objectAt(composition.object, "spec", "compositeTypeRef"));
  const found = identityOf(xr.object);
  const field = (["kind", "apiVersion"] as const).find((key) => wanted[key] !== found[key]);
  if (!field) return undefined;
  const message = `composition's compositeTypeRef.${field} (${wanted[field]}) does not match XR's ${field} (${found[field]})`;
  return new InputError(message, xr.locate([field]));
}

/** In upstream's words, if the XR's selector does not match the Composition that `crossplane render` is given. */
export function labelMismatch(xr: SourceDocument, composition: SourceDocument): InputError | undefined {
  const name = JSON.stringify(nameOf(composition));
  for (const [key, wanted] of Object.entries(
    objectAt(xr.object, "spec", "crossplane", "compositionSelector", "matchLabels") ?? {},
  )) {
    const found = valueAt(composition.object, "metadata", "labels", key);
    const [label, want, got] = [key, wanted, found].map((text) => JSON.stringify(text));
    const cause =
      found === undefined
        ? `is missing required label ${label}`
        : `has incorrect value for label ${label}: want ${want}, got ${got}`;
    if (found !== wanted)
      return new InputError(`composition ${name} ${cause}`, composition.locate(["metadata", "labels", key]));
  }
  return undefined;
}

/** Why a Composition is not a pipeline here, and what to do. A v2 cluster defaults the mode; render and v1.20 do not. */
export function modeError(
  composition: SourceDocument,
  { world, crossplane }: Pick<Settings, "world" | "crossplane">,
): InputError | undefined {
  const mode = valueAt(composition.object, "spec", "mode") ?? undefined;
  const hasSteps = pipelineOf(composition).length > 0;
  const isOld = mode === "Resources" || (!hasSteps && valueAt(composition.object, "spec", "resources") !== undefined);
  const isDefaulted = mode === undefined && !isOld && world === "cluster" && crossplane !== "v1.20";
  if (mode === "Pipeline" || isDefaulted) return undefined;
  const runner = world === "render" ? "render" : "Fixpoint";
  const advice = isOld
    ? "It is in the old Resources mode, which Crossplane v2 removed. Convert it with `crossplane beta convert pipeline-composition` (in the v1.20 CLI), which moves its patches into a function-patch-and-transform step"
    : "Write `mode: Pipeline` under `spec`";
  return new InputError(
    `${runner} only supports Composition Function pipelines: Composition ${JSON.stringify(nameOf(composition))} must use spec.mode: Pipeline. ${advice}`,
    composition.locate(["spec", mode === undefined && isOld ? "resources" : "mode"]),
  );
}

/** Refuses a pipeline that could not even be decoded, or, in a cluster, one that the API server would not store. */
export function checkPipeline(composition: SourceDocument, world: Settings["world"]): void {
  const spec = pipelineSpecPath(composition.object);
  const refuse = (cause: string, ...path: (string | number)[]): never => {
    throw new InputError(
      `${composition.object.kind} ${JSON.stringify(nameOf(composition))}: ${cause}`,
      composition.locate([...spec, "pipeline", ...path]),
    );
  };
  const pipeline = valueAt(composition.object, ...spec, "pipeline") ?? [];
  if (!Array.isArray(pipeline)) refuse("spec.pipeline must be a list of steps");
  const steps = listAt(pipeline);
  if (steps.length === 0 && world === "cluster") refuse("spec.pipeline needs at least one step");
  const names = new Set<string>();
  for (const [index, step] of steps.entries()) {
    if (!isObject(step)) refuse("each step must be a mapping with step and functionRef", index);
    const name = stringAt(step, "step") ?? "";
    if (name === "" && world === "cluster") refuse(`step ${index + 1} needs a name, under "step"`, index, "step");
    if (names.has(name) && world === "cluster") refuse(`two steps are named ${JSON.stringify(name)}`, index, "step");
    names.add(name);
    const title = `step ${JSON.stringify(name)}`;
    if (!stringAt(step, "functionRef", "name")) refuse(`${title} needs functionRef.name`, index, "functionRef");
    if (!isObject(valueAt(step, "input") ?? {})) refuse(`the input of ${title} must be a mapping`, index, "input");
  }
}
