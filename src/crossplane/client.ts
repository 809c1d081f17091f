import type { Identity, Kind } from "../kube/identity.ts";
import type { JsonObject } from "../kube/json.ts";
import type { Labels } from "../kube/metadata.ts";

export type Applied = "created" | "changed" | "unchanged";

/** What the reconciler needs of an API server. A read may block, and any method may throw a `Failure`. */
export interface Client {
  /** What its "not found" message calls a Secret. */
  readonly secretsAreCalled: "Secret" | "secrets";
  /** Through the informer cache. Undefined when the object does not exist. */
  get(identity: Identity): Promise<JsonObject | undefined>;
  /** Past the cache. */
  getLive(identity: Identity): Promise<JsonObject | undefined>;
  /** In byte order of `namespace/name`. An empty namespace means all of them. */
  list(kind: Kind, namespace: string, labels: Labels): Promise<readonly JsonObject[]>;
  openApiSchema(kind: Kind): JsonObject | undefined;
  isNamespaced(kind: Kind): boolean;
  /** Creates the object or replaces it. Each write gives back the object as it is stored. */
  update(object: JsonObject): JsonObject;
  updateStatus(object: JsonObject): JsonObject;
  /** Forced server-side apply. */
  apply(object: JsonObject, manager: string): { readonly object: JsonObject; readonly outcome: Applied };
  applyStatus(object: JsonObject, manager: string): JsonObject;
  /** Empties an object's `managedFields`, if it still exists. */
  clearManagers?(identity: Identity): void;
  delete(identity: Identity, propagation: "foreground" | "background"): void;
  /** What keeps Crossplane's service account from managing the kind, if anything does. */
  reviewAccess?(identity: Identity): string | undefined;
  /** The namespace for a composed resource or connection Secret that has none, where refusing it would rest on a guess. */
  fallbackNamespace?(kind: Kind): string;
}
