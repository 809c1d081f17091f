import { type Identity, identityOf, type Kind } from "../../kube/identity.ts";
import type { JsonObject } from "../../kube/json.ts";
import { groupKind, hasLabels } from "../../kube/metadata.ts";
import { type Kubectl, type Query, resourceOf } from "./kubectl.ts";

export const keyOf = (identity: Identity): string => `${groupKind(identity)} ${identity.namespace}/${identity.name}`;

/** Reads a cluster, and goes on past what it may not read. */
export class LiveCluster {
  /** What is missing from the capture, a sentence each. */
  readonly gaps = new Set<string>();
  readonly kubectl: Kubectl;

  constructor(kubectl: Kubectl) {
    this.kubectl = kubectl;
  }

  /** Objects of exactly this kind, since kubectl also takes a name for a category, or for a list of kinds. */
  async find(kind: Kind, query: Omit<Query, "resource">, what = `${kind.kind} objects`): Promise<JsonObject[]> {
    const { objects, error } = await this.kubectl.get({ ...query, resource: resourceOf(kind) });
    if (error !== undefined) this.gaps.add(`could not read ${what}: ${error}`);
    return objects.filter(
      (object) => groupKind(identityOf(object)) === groupKind(kind) && hasLabels(object, query.labels ?? {}),
    );
  }

  /** Those that exist, with one call for each kind and namespace. */
  async named(identities: readonly Identity[]): Promise<JsonObject[]> {
    const batches = new Map<string, Identity & { readonly names: Set<string> }>();
    for (const identity of identities.filter(({ name }) => name !== "")) {
      const key = `${resourceOf(identity)} ${identity.namespace}`;
      const batch = batches.get(key) ?? { ...identity, names: new Set<string>() };
      batches.set(key, batch);
      batch.names.add(identity.name);
    }
    const found: JsonObject[] = [];
    for (const { names, namespace, ...kind } of batches.values()) {
      const objects = await this.find(kind, { namespace, names: [...names] });
      // With no namespace kubectl tries the context's, where Crossplane would find nothing.
      found.push(...objects.filter((object) => ["", namespace].includes(identityOf(object).namespace)));
    }
    return found;
  }
}
