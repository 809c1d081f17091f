import { groupOf, identityOf } from "../../kube/identity.ts";
import type { JsonObject } from "../../kube/json.ts";
import { builtInKind } from "../../kube/kinds.ts";
import { groupKind } from "../../kube/metadata.ts";
import type { LiveCluster } from "./live-cluster.ts";

const CRD = { apiVersion: "apiextensions.k8s.io/v1", kind: "CustomResourceDefinition" };

/** The CRDs of these objects, less the kinds that Kubernetes, Crossplane or an XRD defines. */
export async function readCrds(
  cluster: LiveCluster,
  objects: readonly JsonObject[],
  xrs: readonly JsonObject[],
): Promise<JsonObject[]> {
  const kinds = new Map(objects.map(identityOf).map((kind) => [groupKind(kind), kind]));
  for (const xr of xrs) kinds.delete(groupKind(identityOf(xr)));
  const names: string[] = [];
  for (const kind of kinds.values()) {
    const isCustom = groupOf(kind.apiVersion).includes(".") && builtInKind(kind) === undefined;
    if (isCustom) names.push((await cluster.kubectl.crdName(kind)) ?? "");
  }
  return cluster.named(names.map((name) => ({ ...CRD, namespace: "", name })));
}
