import { type Identity, identityOf } from "../kube/identity.ts";
import { type JsonObject, listAt, stringAt, withValue } from "../kube/json.ts";
import { compareBytes } from "../kube/order.ts";

export const COMPOSITE_LABEL = "crossplane.io/composite";
export const CLAIM_LABELS = ["crossplane.io/claim-name", "crossplane.io/claim-namespace"] as const;
export const RESOURCE_NAME = "crossplane.io/composition-resource-name";

export function annotationOf(object: JsonObject | null | undefined, key: string): string {
  return stringAt(object, "metadata", "annotations", key) ?? "";
}

/** The path of one of the fields that Crossplane keeps in an XR's spec. */
export function machinery(legacy: boolean, ...path: readonly string[]): string[] {
  return legacy ? ["spec", ...path] : ["spec", "crossplane", ...path];
}

/** The objects that `resourceRefs` names. A namespaced XR's are in its own namespace. */
export function resourceRefsOf(xr: JsonObject, legacy: boolean): Identity[] {
  const { namespace } = identityOf(xr);
  return listAt(xr, ...machinery(legacy, "resourceRefs"))
    .map((ref) => ({
      apiVersion: stringAt(ref, "apiVersion") ?? "",
      kind: stringAt(ref, "kind") ?? "",
      namespace: namespace || (stringAt(ref, "namespace") ?? ""),
      name: stringAt(ref, "name") ?? "",
    }))
    .filter(({ name }) => name !== "");
}

/** A reference has a UID only when a function put one in the desired resource. */
type Ref = Identity & { readonly uid?: string };

export function withResourceRefs(xr: JsonObject, legacy: boolean, composed: readonly Ref[]): JsonObject {
  const namespaced = identityOf(xr).namespace !== "";
  const refs = composed.map(({ apiVersion, kind, name, namespace, uid }) => ({
    ...(apiVersion && { apiVersion }),
    ...(kind && { kind }),
    ...(name && { name }),
    ...(uid && { uid }),
    ...(namespace && !namespaced && { namespace }),
  }));
  return withValue(xr, machinery(legacy, "resourceRefs"), refs);
}

export function inRefOrder(composed: readonly Ref[], byNamespace: boolean): Ref[] {
  const key = (ref: Identity): string => ref.apiVersion + ref.kind + ref.name + (byNamespace ? ref.namespace : "");
  return composed
    .map((ref) => ({ ref, key: key(ref) }))
    .sort((a, b) => compareBytes(a.key, b.key))
    .map(({ ref }) => ref);
}
