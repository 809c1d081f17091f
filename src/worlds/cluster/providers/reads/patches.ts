import { FieldPathError, parseFieldPath, WILDCARD } from "../../../../kube/field-path/syntax.ts";
import { type Json, listAt, objectAt, type Path, stringAt, valueAt } from "../../../../kube/json.ts";
import type { Read, Shape } from "./trail.ts";

const READS_THE_RESOURCE = /^(?:ToComposite|ToEnvironment|CombineTo)/;

function observedPath(text: string | undefined): Path[] {
  if (!text?.startsWith("status") && !text?.startsWith("spec")) return [];
  try {
    return [parseFieldPath(text).map((key) => (key === WILDCARD ? 0 : key))];
  } catch (error) {
    // The function reports a path that does not parse.
    if (error instanceof FieldPathError) return [];
    throw error;
  }
}

function shapeTakenBy(transform: Json | undefined): Shape | undefined {
  if (stringAt(transform, "convert", "format") === "json") return "json";
  if (stringAt(transform, "string", "convert") === "FromBase64") return "base64";
  if (stringAt(transform, "string", "type") === "Join") return "array";
  const isNumeric = /^(?:int|float)/.test(stringAt(transform, "convert", "toType") ?? "");
  return isNumeric || stringAt(transform, "type") === "math" ? "number" : undefined;
}

function patchReads(patch: Json): Omit<Read, "resource">[] {
  if (!READS_THE_RESOURCE.test(stringAt(patch, "type") ?? "")) return [];
  const sources = [patch, ...listAt(patch, "combine", "variables")];
  const transform = valueAt(patch, "transforms", 0);
  const isCopy = stringAt(patch, "type") === "ToCompositeFieldPath" && transform === undefined;
  const [copiedTo] = isCopy ? observedPath(stringAt(patch, "toFieldPath") ?? stringAt(patch, "fromFieldPath")) : [];
  const matched = listAt(transform, "match", "patterns").flatMap((pattern) => stringAt(pattern, "literal") ?? []);
  const awaited = [...Object.keys(objectAt(transform, "map") ?? {}), ...matched];
  return sources
    .flatMap((source) => observedPath(stringAt(source, "fromFieldPath")))
    .flatMap((path) => [
      { path, shape: shapeTakenBy(transform), copiedTo },
      ...awaited.map((comparedWith) => ({ path, comparedWith })),
    ]);
}

function checkReads(check: Json): Omit<Read, "resource">[] {
  const type = stringAt(check, "type");
  const condition = stringAt(check, "matchCondition", "type");
  if (condition !== undefined) return [{ path: ["status", "conditions", 0, "type"], comparedWith: condition }];
  const truth = type === "MatchTrue" || type === "MatchFalse" ? type === "MatchTrue" : undefined;
  const comparedWith = truth ?? valueAt(check, "matchString") ?? valueAt(check, "matchInteger");
  return observedPath(stringAt(check, "fieldPath")).map((path) => ({ path, comparedWith }));
}

function detailReads(detail: Json): Omit<Read, "resource">[] {
  const key = stringAt(detail, "fromConnectionSecretKey");
  const paths = key === undefined ? observedPath(stringAt(detail, "fromFieldPath")) : [["connectionDetails", key]];
  return paths.map((path) => ({ path }));
}

/** What the patches, readiness checks and connection details of function-patch-and-transform's input read. */
export function patchingReads(input: Json | undefined): Read[] {
  const sets = new Map(listAt(input, "patchSets").map((set) => [stringAt(set, "name"), listAt(set, "patches")]));
  return listAt(input, "resources").flatMap((template) => {
    const patches = listAt(template, "patches").flatMap((patch) =>
      stringAt(patch, "type") === "PatchSet" ? (sets.get(stringAt(patch, "patchSetName")) ?? []) : [patch],
    );
    return [
      ...listAt(template, "readinessChecks").flatMap(checkReads),
      ...patches.flatMap(patchReads),
      ...listAt(template, "connectionDetails").flatMap(detailReads),
    ].map((read) => ({ ...read, resource: stringAt(template, "name") ?? "*" }));
  });
}
