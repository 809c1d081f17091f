import { identityOf, versionOf } from "../../kube/identity.ts";
import { isObject, type Json, jsonEqual, listAt, objectAt, stringAt, valueAt } from "../../kube/json.ts";
import type { SourceDocument } from "../../kube/source.ts";
import { nameOf } from "../objects.ts";
import { folderOf, stemOf } from "../paths.ts";

/** How many of a Composition's folders the XR's path names too, as `examples/aws/` and `db-aws.yaml` name `apis/aws/`. */
function kinship(composition: string, xr: string): number {
  const folders = new Set(folderOf(xr).split("/"));
  const words = (name: string): string => `-${name.replaceAll(/[_.]/g, "-")}-`;
  const isNamed = (folder: string): boolean => folders.has(folder) || words(stemOf(xr)).includes(words(folder));
  return folderOf(composition).split("/").filter(isNamed).length;
}

/** How many fields of a value a schema declares, with the right shape. */
function declared(value: Json | undefined, schema: Json | undefined): number {
  if (!schema || Array.isArray(value) !== (stringAt(schema, "type") === "array")) return 0;
  const fields = Object.entries(isObject(value) ? value : {});
  return fields.reduce((sum, [key, field]) => sum + declared(field, valueAt(schema, "properties", key)), 1);
}

function fieldsKnownTo(xrd: SourceDocument | undefined, { object }: SourceDocument): number {
  const name = versionOf(identityOf(object).apiVersion);
  const version = listAt(xrd?.object, "spec", "versions").find((each) => stringAt(each, "name") === name);
  return declared(object.spec, objectAt(version, "schema", "openAPIV3Schema", "properties", "spec"));
}

/**
 * Two Compositions of one name, or written for different XRDs of one kind, cannot be in one cluster, so an XR was meant
 * for only one of them. It is the one whose folders the XR's path names more of, or else whose XRD knows more of its fields.
 */
export function withoutRivals(
  compositions: readonly SourceDocument[],
  xr: SourceDocument,
  xrdOf: (composition: SourceDocument) => SourceDocument | undefined,
): readonly SourceDocument[] {
  if (compositions.length < 2) return compositions;
  const scored = compositions.map((each) => {
    const xrd = xrdOf(each);
    return { each, xrd, path: kinship(each.file, xr.file), fields: fieldsKnownTo(xrd, xr) };
  });
  type Scored = (typeof scored)[number];
  const beats = (a: Scored, b: Scored): boolean =>
    (a.path - b.path || a.fields - b.fields) > 0 &&
    (nameOf(a.each) === nameOf(b.each) || !jsonEqual(a.xrd?.object, b.xrd?.object));
  return scored.flatMap((one) => (scored.some((other) => beats(other, one)) ? [] : [one.each]));
}
