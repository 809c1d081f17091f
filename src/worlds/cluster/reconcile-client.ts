import type { Applied, Client } from "../../crossplane/client.ts";
import { Failure } from "../../crossplane/failure.ts";
import { COMPOSITION, REVISION } from "../../crossplane/selection.ts";
import { quote } from "../../kube/go-string.ts";
import { groupOf, type Identity, identityOf, type Kind, versionOf } from "../../kube/identity.ts";
import type { JsonObject } from "../../kube/json.ts";
import { groupKind, groupVersionKind, type Labels } from "../../kube/metadata.ts";
import type { Refusal } from "../../trace/refusal.ts";
import type { KindInfo } from "./api/catalog.ts";
import { Refused } from "./api/refused.ts";
import { resourceName } from "./api/server.ts";
import type { Cluster } from "./cluster.ts";
import type { Coroutine } from "./coroutine.ts";

const DEADLINE = 2 * 60;
const USER = "system:serviceaccount:crossplane-system:crossplane";
const MANAGER = "crossplane";

const isSecret = ({ apiVersion, kind }: Kind): boolean => apiVersion === "v1" && kind === "Secret";

/** The informers' cache. A read of it can block, so it needs a coroutine to wait in. */
interface Cache {
  readonly coroutine: Coroutine;
}

/**
 * One reconcile's client: the API server as Crossplane's service account sees it, with two minutes to finish. Without a
 * cache every read is a request.
 */
export class ReconcileClient implements Client {
  readonly secretsAreCalled = "secrets";
  readonly denied: Kind[] = [];
  readonly refusals: Refusal[] = [];
  wrote = false;
  private readonly cluster: Cluster;
  private readonly xr: Identity;
  private readonly cache: Cache | undefined;
  private readonly listedSchema: Client["openApiSchema"];
  private readonly deadline: number;
  private giveUp: (() => Promise<void>) | undefined;
  private over: string | undefined;

  constructor(cluster: Cluster, xr: Identity, listedSchema: Client["openApiSchema"] = () => undefined, cache?: Cache) {
    this.cluster = cluster;
    this.xr = xr;
    this.cache = cache;
    this.listedSchema = listedSchema;
    this.deadline = cluster.clock.now + DEADLINE;
  }

  async get(identity: Identity): Promise<JsonObject | undefined> {
    if (isSecret(identity) || !this.cache) return this.getLive(identity);
    const info = this.cluster.server.catalog.resolve(identity);
    if (this.isBlocked(identity)) await this.stall(identity, this.cache);
    return this.stored(identity, info);
  }

  async getLive(identity: Identity): Promise<JsonObject | undefined> {
    return this.stored(identity, this.request("get", identity));
  }

  async list(kind: Kind, namespace: string, labels: Labels): Promise<readonly JsonObject[]> {
    const { catalog, store } = this.cluster.server;
    catalog.resolve(kind);
    if (isSecret(kind) || !this.cache) this.request("list", { ...kind, namespace, name: "" });
    else if (this.isBlocked(kind)) await this.stall(kind, this.cache);
    return store.list(kind, namespace, labels);
  }

  openApiSchema(kind: Kind): JsonObject | undefined {
    const { schema } = this.cluster.server.catalog.find(kind) ?? {};
    const type = { group: groupOf(kind.apiVersion), version: versionOf(kind.apiVersion), kind: kind.kind };
    return this.listedSchema(kind) ?? (schema && { ...schema, "x-kubernetes-group-version-kind": [type] });
  }

  /** A scope that is only assumed never makes a reconcile fail. */
  isNamespaced(kind: Kind): boolean {
    try {
      const { namespaced, scopeFrom } = this.cluster.server.catalog.resolve(kind);
      return namespaced || scopeFrom !== "definition";
    } catch (error) {
      throw error instanceof Failure ? error.within("failed to get restmapping") : error;
    }
  }

  fallbackNamespace(kind: Kind): string {
    const { catalog } = this.cluster.server;
    const certain = [kind, this.xr].every((each) => catalog.find(each)?.scopeFrom === "definition");
    return certain ? "" : catalog.placed({ ...kind, namespace: "", name: "" }).namespace;
  }

  update(object: JsonObject): JsonObject {
    return this.write("update", identityOf(object), () => this.cluster.server.update(object, MANAGER));
  }

  updateStatus(object: JsonObject): JsonObject {
    return this.write("update", identityOf(object), () => this.cluster.server.update(object, MANAGER, "status"));
  }

  apply(object: JsonObject, manager: string): { object: JsonObject; outcome: Applied } {
    const { server } = this.cluster;
    const identity = identityOf(object);
    const before = server.store.get(server.catalog.placed(identity));
    const after = this.write("patch", identity, () => server.apply(object, manager));
    return { object: after, outcome: before === undefined ? "created" : before === after ? "unchanged" : "changed" };
  }

  applyStatus(object: JsonObject, manager: string): JsonObject {
    return this.write("patch", identityOf(object), () => this.cluster.server.apply(object, manager, "status"));
  }

  clearManagers(identity: Identity): void {
    this.write("patch", identity, () => this.cluster.server.clearManagers(identity));
  }

  delete(identity: Identity, propagation: "foreground" | "background"): void {
    const refusal = this.write("delete", identity, () => this.cluster.collector.delete(identity, propagation));
    // The webhook answers 409, which Crossplane takes for a conflict.
    if (refusal !== undefined) throw new Failure(refusal, "conflict");
  }

  reviewAccess(identity: Identity): string | undefined {
    const info = this.cluster.server.catalog.find(identity);
    if (info === undefined) return `no resource found for ${quote(groupVersionKind(identity))}`;
    if (!this.isDenied(identity)) return undefined;
    const resource = `${info.plural}${groupOf(identity.apiVersion) ? "." : "/"}${identity.apiVersion}`;
    const place = identity.namespace ? ` in namespace ${identity.namespace}` : "";
    return `${USER} is not allowed to [get, list, watch, create, update, patch, delete] resource ${resource}${place}`;
  }

  /** Ends a reconcile that is blocked, as stopping its controller does. */
  async cancel(): Promise<void> {
    this.over = "context canceled";
    await this.giveUp?.();
  }

  private stored(identity: Identity, { namespaced, scopeFrom }: KindInfo): JsonObject | undefined {
    const { store } = this.cluster.server;
    const exact = namespaced || scopeFrom !== "definition" ? store.get(identity) : undefined;
    return exact ?? (namespaced ? undefined : store.get({ ...identity, namespace: "" }));
  }

  /** Crossplane grants itself its own kinds. */
  private isGuarded(kind: Kind): boolean {
    return ![this.xr, COMPOSITION, REVISION].some((own) => groupKind(own) === groupKind(kind));
  }

  private isDenied(kind: Kind): boolean {
    return this.cluster.access.denies(kind) && this.isGuarded(kind);
  }

  private isBlocked(kind: Kind): boolean {
    return this.cluster.access.blocks(kind) && this.isGuarded(kind);
  }

  private refusal({ apiVersion, kind }: Kind, message: string): Failure {
    if (!this.denied.some((each) => each.apiVersion === apiVersion && each.kind === kind))
      this.denied.push({ apiVersion, kind });
    return new Failure(message, "denied");
  }

  /** The checks on a request that goes to the API server, and not to an informer's cache. */
  private request(verb: string, identity: Identity): KindInfo {
    if (this.over !== undefined) throw new Failure(this.over);
    const info = this.cluster.server.catalog.resolve(identity);
    const { apiVersion, namespace, name } = identity;
    if (verb !== "list" && name === "") throw new Failure("resource name may not be empty");
    if (verb !== "list" && namespace === "" && info.namespaced && info.scopeFrom === "definition") {
      // The client checks every verb but this one, which reaches the server under a path that it does not have.
      if (verb === "patch") throw new Failure("the server could not find the requested resource");
      throw new Failure("an empty namespace may not be set when a resource name is provided");
    }
    if (!this.isDenied(identity)) return info;
    const what = resourceName(identity, info) + (name ? ` ${quote(name)}` : "");
    const place = namespace && info.namespaced ? `in the namespace ${quote(namespace)}` : "at the cluster scope";
    const cause = `User "${USER}" cannot ${verb} resource ${quote(info.plural)} in API group ${quote(groupOf(apiVersion))} ${place}`;
    throw this.refusal(identity, `${what} is forbidden: ${cause}`);
  }

  private write<T>(verb: string, identity: Identity, action: () => T): T {
    this.request(verb, identity);
    const { revision } = this.cluster.server;
    try {
      return action();
    } catch (error) {
      if (error instanceof Refused) this.refusals.push(error.refusal);
      throw error;
    } finally {
      this.wrote ||= this.cluster.server.revision !== revision;
    }
  }

  /** The informer cannot list the kind, so the read waits for it to sync, or for the deadline. */
  private async stall(kind: Kind, { coroutine }: Cache): Promise<void> {
    const { access, clock, profile } = this.cluster;
    const synced = await coroutine.wait<boolean>((resume) => {
      const end = (result: boolean): Promise<void> => {
        stopWaiting();
        deadline.cancelled = true;
        this.giveUp = undefined;
        return resume(result);
      };
      this.giveUp = () => end(false);
      const stopWaiting = access.whenSynced(kind, () => end(true));
      const deadline = clock.at(this.deadline, "read", this.giveUp);
    });
    if (synced) return;
    if (!profile.writesAfterDeadline) this.over ??= "context deadline exceeded";
    throw this.refusal(kind, "Timeout: failed waiting for *unstructured.Unstructured Informer to sync");
  }
}
