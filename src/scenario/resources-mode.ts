import { builtInNamed } from "../functions/registry.ts";
import { isObject, type Json, type JsonObject, listAt, objectAt, type Path, valueAt, without } from "../kube/json.ts";
import { memo } from "../kube/memo.ts";
import type { SourceDocument } from "../kube/source.ts";

/** Whether a Composition lists its resources itself, as before pipelines. */
export function isResourcesMode({ object }: Pick<SourceDocument, "object">): boolean {
  const mode = valueAt(object, "spec", "mode") ?? undefined;
  const hasSteps = listAt(object, "spec", "pipeline").length > 0;
  return (
    mode === "Resources" || (mode === undefined && !hasSteps && valueAt(object, "spec", "resources") !== undefined)
  );
}

/** A copy with the mappings of one list changed. */
function mapList(parent: JsonObject, key: string, change: (item: JsonObject, index: number) => JsonObject): JsonObject {
  const list = parent[key];
  if (!Array.isArray(list)) return parent;
  return { ...parent, [key]: list.map((item, index) => (isObject(item) ? change(item, index) : item)) };
}

/** The value of the first of these keys that the object has. */
function firstPresent(object: JsonObject, choices: Readonly<Record<string, string>>): string | undefined {
  return Object.entries(choices).find(([key]) => (object[key] ?? undefined) !== undefined)?.[1];
}

const IMPLIED_TYPES: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  math: { clampMin: "ClampMin", clampMax: "ClampMax", multiply: "Multiply" },
  string: { fmt: "Format", convert: "Convert", regexp: "Regexp" },
};

function convertTransform(transform: JsonObject): JsonObject {
  const type = transform.type || firstPresent(transform, { string: "string", math: "math" });
  if (type !== "math" && type !== "string") return transform;
  const settings = objectAt(transform, type);
  const implied = settings && !settings.type && firstPresent(settings, IMPLIED_TYPES[type] ?? {});
  return { ...transform, type, ...(implied && { [type]: { ...settings, type: implied } }) };
}

function convertPatch(patch: JsonObject): JsonObject {
  const typed = mapList({ type: "FromCompositeFieldPath", ...patch }, "transforms", convertTransform);
  const policy = objectAt(patch, "policy");
  if (!policy || !("mergeOptions" in policy)) return typed;
  const options = objectAt(policy, "mergeOptions");
  const toFieldPath = `${options?.keepMapValues ? "" : "Force"}MergeObjects${options?.appendSlice ? "AppendArrays" : ""}`;
  return { ...typed, policy: { ...without(policy, "mergeOptions"), ...(options && { toFieldPath }) } };
}

const DETAIL_TYPES = {
  value: "FromValue",
  fromFieldPath: "FromFieldPath",
  fromConnectionSecretKey: "FromConnectionSecretKey",
};

/** The converter works the type out afresh, even where one is written. */
function convertDetail(detail: JsonObject): JsonObject {
  const type = firstPresent(detail, DETAIL_TYPES);
  const name = detail.name ?? (type === DETAIL_TYPES.fromConnectionSecretKey ? detail.fromConnectionSecretKey : null);
  return { ...without(detail, "type"), ...(type && { type }), ...(name && { name }) };
}

function withPatches(parent: JsonObject): JsonObject {
  return mapList(parent, "patches", convertPatch);
}

function convertResource(resource: JsonObject, index: number): JsonObject {
  return mapList(withPatches({ name: `resource-${index}`, ...resource }), "connectionDetails", convertDetail);
}

function only(object: JsonObject | undefined, ...keys: readonly string[]): JsonObject {
  return Object.fromEntries(Object.entries(object ?? {}).filter(([key]) => keys.includes(key)));
}

function step(name: string, input: JsonObject): JsonObject {
  const builtIn = builtInNamed(`function-${name}`);
  const type = { apiVersion: `${builtIn?.inputGroups[0]}/v1beta1`, kind: builtIn?.inputKind ?? "" };
  return { step: name, functionRef: { name: `function-${name}` }, input: { ...type, ...input } };
}

function pipelineSpec(spec: JsonObject): JsonObject {
  const environment = objectAt(spec, "environment");
  const policy = only(objectAt(environment, "policy"), "resolution");
  const configs = { ...only(environment, "defaultData", "environmentConfigs"), ...(policy.resolution && { policy }) };
  const lists = mapList(only(spec, "patchSets", "resources"), "resources", convertResource);
  const pipeline: Json[] = [
    ...(Object.keys(configs).length > 0 ? [step("environment-configs", { spec: configs })] : []),
    step("patch-and-transform", {
      ...(environment?.patches && { environment: withPatches(only(environment, "patches")) }),
      ...mapList(lists, "patchSets", withPatches),
    }),
  ];
  return { ...without(spec, "resources", "patchSets", "environment"), mode: "Pipeline", pipeline };
}

/** Where a part of the converted Composition is written in the original. */
function originalPath(path: Path, steps: number): Path {
  const [spec, field, index, input, ...inner] = path;
  if (spec !== "spec" || field !== "pipeline") return path;
  if (steps === 2 && index === 0) return ["spec", "environment", ...(input === "input" ? inner.slice(1) : [])];
  const isMoved = input === "input" && ["resources", "patchSets", "environment"].includes(String(inner[0]));
  return isMoved ? ["spec", ...inner] : ["spec", "resources"];
}

export interface ConvertedComposition extends SourceDocument {
  readonly original: SourceDocument;
}

export function isConverted(composition: SourceDocument): composition is ConvertedComposition {
  return "original" in composition;
}

const convert = memo(
  (written: JsonObject): JsonObject => ({ ...written, spec: pipelineSpec(objectAt(written, "spec") ?? {}) }),
);

/** What `crossplane beta convert pipeline-composition` makes of it. Its positions are those of the original. */
export function asPipeline(original: SourceDocument): SourceDocument | ConvertedComposition {
  if (!isResourcesMode(original)) return original;
  const object = convert(original.object);
  const steps = listAt(object, "spec", "pipeline").length;
  return {
    file: original.file,
    object,
    original,
    locate: (path) => original.locate(originalPath(path, steps)),
    locateInString: (path, line, column) => original.locateInString(originalPath(path, steps), line, column),
  };
}
