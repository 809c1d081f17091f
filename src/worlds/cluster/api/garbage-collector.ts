import { type Identity, identityOf } from "../../../kube/identity.ts";
import type { JsonObject } from "../../../kube/json.ts";
import { finalizersOf, isTerminating, ownersOf, uidOf, withMetadata } from "../../../kube/metadata.ts";
import type { ApiServer, Change } from "./server.ts";

const FOREGROUND = "foregroundDeletion";
const MANAGER = "kube-controller-manager";

const awaitsDependants = (object: JsonObject): boolean =>
  isTerminating(object) && finalizersOf(object).includes(FOREGROUND);

export type Propagation = "foreground" | "background";

/** What stands between a request to delete and the deletion. */
export interface DeletionWebhook {
  /** Why the object may not go, if it may not. */
  refusal(object: JsonObject, propagation: Propagation): string | undefined;
  /** Hears that the collector itself was refused, and will want to try again. */
  retry(object: JsonObject, propagation: Propagation, refusal: string): void;
}

/** Kubernetes' deletion of objects whose owners are gone. It acts at once, inside the write that called for it. */
export class GarbageCollector {
  webhook: DeletionWebhook | undefined;
  private readonly server: ApiServer;
  /** The owners that are being deleted in the foreground, by UID. */
  private readonly waiting = new Map<string, Identity>();

  constructor(server: ApiServer) {
    this.server = server;
    server.listen((change) => this.hear(change));
  }

  /** Gives back the API server's message if it refuses. */
  delete(identity: Identity, propagation: Propagation): string | undefined {
    const object = this.server.store.get(identity);
    if (object === undefined) return undefined;
    const refusal = this.webhook?.refusal(object, propagation);
    if (refusal === undefined) this.server.terminate(object, propagation === "foreground" ? FOREGROUND : undefined);
    return refusal;
  }

  private deleteOrRetry(object: JsonObject, propagation: Propagation): void {
    const refusal = this.delete(identityOf(object), propagation);
    if (refusal !== undefined) this.webhook?.retry(object, propagation, refusal);
  }

  private hear({ identity, before, after }: Change): void {
    if (after && awaitsDependants(after) && !this.waiting.has(uidOf(after))) {
      this.waiting.set(uidOf(after), identity);
      this.collect(uidOf(after), "foreground");
      this.release(uidOf(after));
    }
    if (before === undefined || after !== undefined) return;
    this.collect(uidOf(before), "background");
    for (const { uid } of ownersOf(before)) this.release(String(uid));
    if (identity.apiVersion !== "v1" || identity.kind !== "Namespace") return;
    for (const entry of this.server.store.all()) {
      if (entry.identity.namespace === identity.name) this.deleteOrRetry(entry.object(), "background");
    }
  }

  /** Deletes what an owner leaves behind. An object that has another owner only loses the reference. */
  private collect(uid: string, propagation: Propagation): void {
    for (const { identity } of [...this.server.store.ownedBy(uid)]) {
      const object = this.server.store.get(identity);
      if (object === undefined) continue;
      const ownerReferences = ownersOf(object).filter((owner) => owner.uid !== uid);
      if (ownerReferences.length > 0) this.server.overwrite(withMetadata(object, { ownerReferences }), MANAGER);
      else this.deleteOrRetry(object, this.server.store.ownedBy(uidOf(object)).size > 0 ? propagation : "background");
    }
  }

  /** Lets an owner go once nothing blocks its deletion. */
  private release(uid: string): void {
    const identity = this.waiting.get(uid);
    const owner = identity && this.server.store.get(identity);
    if (owner === undefined) return;
    for (const { given } of this.server.store.ownedBy(uid)) {
      if (ownersOf(given).some((each) => each.uid === uid && each.blockOwnerDeletion === true)) return;
    }
    this.waiting.delete(uid);
    const finalizers = finalizersOf(owner).filter((name) => name !== FOREGROUND);
    this.server.overwrite(withMetadata(owner, { finalizers }), MANAGER);
  }
}
