import { type Identity, identityOf } from "../../kube/identity.ts";
import { type JsonObject, jsonEqual, mapValues, objectAt, without } from "../../kube/json.ts";
import { controllerOf } from "../../kube/metadata.ts";
import type { Reconcile } from "../../trace/trace.ts";
import type { Change } from "./api/server.ts";
import type { Cluster } from "./cluster.ts";
import { composedOf } from "./composed.ts";
import type { Journal } from "./journal.ts";
import { xrKey } from "./queue.ts";

/** The parts of composed resources that a reconcile would put right. */
function intent(composed: Reconcile["composed"]): JsonObject {
  return mapValues(composed, (object) => {
    const { labels = {}, annotations = {} } = objectAt(object, "metadata") ?? {};
    return { ...without(object, "status"), metadata: { labels, annotations } };
  });
}

/**
 * A trace shows objects as each reconcile left them. When a composed resource drifts or goes and no reconcile follows,
 * as with realtime off, this adds an entry marked `unheard`, so that the trace does not go on showing the old object.
 */
export class Unheard {
  private readonly cluster: Cluster;
  private readonly journal: Journal;
  private readonly touched = new Map<string, { readonly identity: Identity; readonly at: number }>();
  private ignores = false;

  constructor(cluster: Cluster, journal: Journal) {
    this.cluster = cluster;
    this.journal = journal;
    cluster.server.listen((change) => this.hear(change));
  }

  /** A change that the scenario calls missed is already marked so on the timeline. */
  ignoring(missed: boolean, change: () => void): void {
    this.ignores = missed;
    change();
    this.ignores = false;
  }

  /** Adds the entries for changes made before this time. */
  async record(before: number): Promise<void> {
    const { server } = this.cluster;
    for (const [key, { identity, at: changedAt }] of this.touched) {
      if (changedAt >= before) break;
      this.touched.delete(key);
      const last = this.journal.latestOf(identity);
      const composite = last && server.store.get({ ...identity, ...last.xrKind });
      if (!last?.controller || !composite) continue;
      const composed = Object.fromEntries(composedOf(server, composite));
      if (jsonEqual(composed, last.composed) || jsonEqual(intent(composed), intent(last.composed))) continue;

      const at = Math.max(changedAt, this.journal.latestAt);
      const { xr, xrKind, composition, error, unchecked } = last;
      const nothing = { triggers: [], steps: [], deleted: [], events: [] };
      const controller = { ...last.controller, wrote: false };
      const entry = { at, end: at, xr, xrKind, composition, error, ...nothing, composite, composed, controller };
      await this.journal.note(identity, { ...entry, ...(unchecked && { unchecked }), unheard: true });
    }
  }

  private hear({ identity: { namespace }, before }: Change): void {
    const owner = before && !this.ignores ? controllerOf(before) : undefined;
    if (owner === undefined) return;
    const { catalog } = this.cluster.server;
    const kind = identityOf(owner);
    if (!catalog.composite(kind)) return;
    const identity = { ...kind, name: String(owner.name), namespace: catalog.find(kind)?.namespaced ? namespace : "" };
    this.touched.delete(xrKey(identity));
    this.touched.set(xrKey(identity), { identity, at: this.cluster.clock.now });
  }
}
