import { groupOf, identityOf, type Kind } from "../identity.ts";
import { isObject, type JsonObject, listAt, objectAt, stringAt } from "../json.ts";
import { pluralOf } from "../kinds.ts";
import { type CompositeScope, claimSchema, compositeSchema } from "./composite.ts";
import { PRESERVE, type Schema } from "./structure.ts";

/** One served version of a kind that a CRD or an XRD defines. */
export interface KindDefinition extends Kind {
  readonly plural: string;
  readonly namespaced: boolean;
  /** For the whole object, with the fields that Kubernetes and Crossplane add. Undefined if none is declared. */
  readonly schema: Schema;
  readonly statusSubresource: boolean;
  /** The path of the replica count, if it has the scale subresource. */
  readonly replicas?: string;
}

export function isXrd(object: JsonObject): boolean {
  return (
    object.kind === "CompositeResourceDefinition" &&
    groupOf(identityOf(object).apiVersion) === "apiextensions.crossplane.io"
  );
}

export function isCrd(object: JsonObject): boolean {
  return (
    object.kind === "CustomResourceDefinition" && groupOf(identityOf(object).apiVersion) === "apiextensions.k8s.io"
  );
}

export function scopeOf(xrd: JsonObject): CompositeScope {
  const scope = stringAt(xrd, "spec", "scope");
  if (scope === "Namespaced" || scope === "Cluster" || scope === "LegacyCluster") return scope;
  return xrd.apiVersion === "apiextensions.crossplane.io/v1" ? "LegacyCluster" : "Namespaced";
}

/** Whether a CRD or XRD is the one for this kind, at any version. */
export function defines(definition: JsonObject, { apiVersion, kind }: Kind): boolean {
  return (
    stringAt(definition, "spec", "names", "kind") === kind &&
    stringAt(definition, "spec", "group") === groupOf(apiVersion)
  );
}

/** A custom resource's schema, with the fields that every object has. A CRD can restrict only its name. */
export function customSchema(declared: JsonObject): JsonObject {
  const names = objectAt(declared, "properties", "metadata", "properties");
  const metadata = { ...(names && { properties: names }), type: "object", [PRESERVE]: true };
  const header = { apiVersion: { type: "string" }, kind: { type: "string" }, metadata };
  return { ...declared, properties: { ...objectAt(declared, "properties"), ...header } };
}

/** The served versions of a CRD or an XRD. `scope` overrides an XRD's own. */
export function definitionsOf(definition: JsonObject, scope: CompositeScope = scopeOf(definition)): KindDefinition[] {
  const kind = stringAt(definition, "spec", "names", "kind") ?? "";
  const composite = isXrd(definition);
  const policy = stringAt(definition, "spec", "defaultCompositionUpdatePolicy") ?? "Automatic";
  const versions = listAt(definition, "spec", "versions").filter(isObject);
  return versions
    .filter((version) => version.served !== false)
    .map((version) => {
      const declared = objectAt(version, "schema", "openAPIV3Schema");
      return {
        apiVersion: `${stringAt(definition, "spec", "group") ?? ""}/${stringAt(version, "name") ?? ""}`,
        kind,
        plural: stringAt(definition, "spec", "names", "plural") ?? pluralOf(kind),
        namespaced: composite
          ? scopeOf(definition) === "Namespaced"
          : stringAt(definition, "spec", "scope") !== "Cluster",
        schema: composite ? compositeSchema(declared, scope, policy) : declared && customSchema(declared),
        statusSubresource: composite || objectAt(version, "subresources", "status") !== undefined,
        replicas: stringAt(version, "subresources", "scale", "specReplicasPath"),
      };
    });
}

/** The CRD that Crossplane makes for an XRD's claims, if it offers any. */
export function claimCrdOf(xrd: JsonObject, scope: CompositeScope = "LegacyCluster"): JsonObject | undefined {
  const names = isXrd(xrd) ? objectAt(xrd, "spec", "claimNames") : undefined;
  if (names === undefined) return undefined;
  const group = stringAt(xrd, "spec", "group") ?? "";
  const policy = stringAt(xrd, "spec", "defaultCompositeDeletePolicy") ?? "Background";
  const versions = listAt(xrd, "spec", "versions")
    .filter(isObject)
    .map((version) => ({
      name: version.name ?? "",
      served: version.served !== false,
      storage: version.referenceable === true,
      subresources: { status: {} },
      schema: { openAPIV3Schema: claimSchema(objectAt(version, "schema", "openAPIV3Schema"), scope, policy) },
    }));
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${stringAt(names, "plural") ?? ""}.${group}` },
    spec: { group, names, scope: "Namespaced", versions },
  };
}
