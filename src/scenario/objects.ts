import { displayName, groupOf, identityOf } from "../kube/identity.ts";
import { isObject, type Json, type JsonObject, stringAt } from "../kube/json.ts";
import { isAnyOperation } from "../kube/operation.ts";
import { type Locator, locatorWithin, type SourceDocument } from "../kube/source.ts";

export const RESOURCE_NAME = "crossplane.io/composition-resource-name";

function hasKind(group: string, kind: string): (document: SourceDocument) => boolean {
  return ({ object }) => object.kind === kind && groupOf(stringAt(object, "apiVersion") ?? "") === group;
}

export const isComposition = hasKind("apiextensions.crossplane.io", "Composition");
export const isXrd = hasKind("apiextensions.crossplane.io", "CompositeResourceDefinition");
export const isFunction = hasKind("pkg.crossplane.io", "Function");
export const isRuntimeConfig = hasKind("pkg.crossplane.io", "DeploymentRuntimeConfig");

export function isOperation({ object }: SourceDocument): boolean {
  return isAnyOperation(identityOf(object));
}

export function isKubeObject({ object }: SourceDocument): boolean {
  return Boolean(stringAt(object, "apiVersion") && stringAt(object, "kind"));
}

export function isComposed({ object }: SourceDocument): boolean {
  return stringAt(object, "metadata", "annotations", RESOURCE_NAME) !== undefined;
}

export function nameOf({ object }: SourceDocument): string {
  return stringAt(object, "metadata", "name") ?? "";
}

/** `Kind namespace/name`. */
export function titleOf({ object }: SourceDocument): string {
  return displayName(identityOf(object)).trim();
}

/** `Kind.group`, of an object or of a reference to a type. */
export function typeOf(object: Json | undefined): string {
  return `${stringAt(object, "kind")}.${groupOf(stringAt(object, "apiVersion") ?? "")}`;
}

/** The API server leaves the type out of the items of a typed list, such as a ConfigMapList. */
function itemOf(list: JsonObject, item: Json): Json {
  const kind = stringAt(list, "kind")?.slice(0, -"List".length);
  return isObject(item) && item.kind === undefined && kind
    ? { apiVersion: list.apiVersion ?? "", kind, ...item }
    : item;
}

/** The mappings in a document: itself, or the items of a List or of a bare list. */
export function objectsIn(file: string, value: Json, locator: Locator): SourceDocument[] {
  if (Array.isArray(value)) return value.flatMap((item, i) => objectsIn(file, item, locatorWithin(locator, [i])));
  if (!isObject(value)) return [];
  const { items } = value;
  const isList = stringAt(value, "kind")?.endsWith("List") && !stringAt(value, "metadata", "name");
  if (!isList || !(Array.isArray(items) || items === null)) {
    return [{ file, object: value, locate: locator.locate, locateInString: locator.locateInString }];
  }
  return (items ?? []).flatMap((item, i) => objectsIn(file, itemOf(value, item), locatorWithin(locator, ["items", i])));
}
