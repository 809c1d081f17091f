import { groupOf, type Identity, identityOf, type Kind } from "./identity.ts";
import { type JsonObject, objectAt, stringAt } from "./json.ts";

/** In the order in which Crossplane looks through them. The last is Crossplane v1's, which is cluster-scoped. */
export const USAGE_KINDS: readonly string[] = [
  "Usage.protection.crossplane.io",
  "ClusterUsage.protection.crossplane.io",
  "Usage.apiextensions.crossplane.io",
];

export function isUsage({ apiVersion, kind }: Kind): boolean {
  return kind.endsWith("Usage") && USAGE_KINDS.includes(`${kind}.${groupOf(apiVersion)}`);
}

/** The resource that is used (`of`) and the one that uses it (`by`). Each is absent until it has a name. */
export function usageEnds(usage: JsonObject): { readonly of?: Identity; readonly by?: Identity } {
  const own = identityOf(usage).namespace;
  const end = (field: "of" | "by"): Identity | undefined => {
    const { apiVersion, kind } = identityOf(objectAt(usage, "spec", field));
    const ref = objectAt(usage, "spec", field, "resourceRef");
    const name = stringAt(ref, "name");
    // Only a namespaced Usage may point into another namespace, and only at the resource that is used.
    const namespace = own && field === "of" ? (stringAt(ref, "namespace") ?? own) : own;
    return name ? { apiVersion, kind, namespace, name } : undefined;
  };
  return { of: end("of"), by: end("by") };
}
