import { groupOf, type Identity, type Kind } from "./identity.ts";
import { isObject, type Json, type JsonObject, listAt, objectAt, own, stringAt } from "./json.ts";

export type Labels = Readonly<Record<string, string>>;

/** A map of strings as Kubernetes' accessors read it: null is "", and any other value makes the whole map unreadable. */
export function stringMapAt(object: Json | undefined, ...path: readonly string[]): Labels {
  const entries = Object.entries(objectAt(object, ...path) ?? {}).map(([key, value]) => [key, value ?? ""] as const);
  const strings = entries.filter((entry): entry is readonly [string, string] => typeof entry[1] === "string");
  return strings.length === entries.length ? Object.fromEntries(strings) : {};
}

export const labelsOf = (object: JsonObject | undefined): Labels => stringMapAt(object, "metadata", "labels");

export function hasLabels(object: JsonObject, labels: Labels): boolean {
  const actual = objectAt(object, "metadata", "labels");
  return Object.entries(labels).every(([key, value]) => own(actual, key) === value);
}

export const uidOf = (object: JsonObject | undefined): string => stringAt(object, "metadata", "uid") ?? "";

export const isTerminating = (object: JsonObject): boolean =>
  Boolean(stringAt(object, "metadata", "deletionTimestamp"));

export const finalizersOf = (object: JsonObject): readonly Json[] => listAt(object, "metadata", "finalizers");

export const ownersOf = (object: JsonObject): JsonObject[] =>
  listAt(object, "metadata", "ownerReferences").filter(isObject);

export const controllerOf = (object: JsonObject): JsonObject | undefined =>
  ownersOf(object).find((owner) => owner.controller === true);

export function controllerReference(owner: JsonObject): JsonObject {
  return {
    apiVersion: owner.apiVersion ?? "",
    kind: owner.kind ?? "",
    name: stringAt(owner, "metadata", "name") ?? "",
    uid: uidOf(owner),
    controller: true,
    blockOwnerDeletion: true,
  };
}

/** A copy with these fields of `metadata` set. As with Kubernetes' setters, "" or undefined removes one. */
export function withMetadata(object: JsonObject, fields: Readonly<Record<string, Json | undefined>>): JsonObject {
  const metadata = { ...objectAt(object, "metadata") };
  for (const [key, value] of Object.entries(fields)) {
    if (value === undefined || value === "") delete metadata[key];
    else metadata[key] = value;
  }
  return { ...object, metadata };
}

/** An object that holds nothing but its identity. */
export function bareObject({ apiVersion, kind, namespace, name }: Identity): JsonObject {
  return withMetadata({ apiVersion, kind }, { name, namespace });
}

let lastKind = { apiVersion: "", kind: "", text: "" };

/** `Kind.group`, or `Kind` in the core group. It is the same for every version. */
export function groupKind({ apiVersion, kind }: Kind): string {
  // Objects come in runs of one kind, and a string that is reused need not be hashed again as a map key.
  if (lastKind.kind !== kind || lastKind.apiVersion !== apiVersion) {
    const group = groupOf(apiVersion);
    lastKind = { apiVersion, kind, text: group ? `${kind}.${group}` : kind };
  }
  return lastKind.text;
}

/** As Go prints a GroupVersionKind: `apps/v1, Kind=Deployment`, or `/v1, Kind=Secret`. */
export function groupVersionKind({ apiVersion, kind }: Kind): string {
  return `${apiVersion.includes("/") ? "" : "/"}${apiVersion}, Kind=${kind}`;
}

export function isSubdomain(name: string): boolean {
  return name.length <= 253 && name.split(".").every((part) => /^(?!-)[a-z0-9-]+(?<!-)$/.test(part));
}
