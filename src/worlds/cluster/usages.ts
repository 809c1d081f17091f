import { DELETION_ATTEMPT, IN_USE_LABEL, inUseMessage } from "../../crossplane/usages/in-use.ts";
import { type Protection, reconcileUsage } from "../../crossplane/usages/reconcile.ts";
import { displayName, type Identity, identityOf } from "../../kube/identity.ts";
import { type JsonObject, withValue } from "../../kube/json.ts";
import { groupKind, isTerminating, labelsOf } from "../../kube/metadata.ts";
import { compareBytes } from "../../kube/order.ts";
import { isUsage, USAGE_KINDS, usageEnds } from "../../kube/usage.ts";
import type { Propagation } from "./api/garbage-collector.ts";
import { type Change, resourceName } from "./api/server.ts";
import type { Rerun } from "./background.ts";
import type { Cluster } from "./cluster.ts";
import { xrKey } from "./queue.ts";
import type { Subjects } from "./subjects.ts";

const REPLAY_DELAY = 2;

/** Crossplane's Usage controllers, and the webhook that refuses to delete what is in use. */
export class Usages {
  private readonly cluster: Cluster;
  private readonly subjects: Subjects;
  /** The Usages of each object. */
  private readonly byUsed = new Map<string, Map<string, JsonObject>>();

  constructor(cluster: Cluster, subjects: Subjects) {
    this.cluster = cluster;
    this.subjects = subjects;
    const { server, collector, teardown } = cluster;
    for (const kind of USAGE_KINDS)
      for (const { identity, object } of server.store.ofKind(kind)) this.index({ identity, after: object() });
    server.listen((change) => this.index(change));
    collector.webhook = {
      refusal: (object, propagation) => this.refusal(object, propagation),
      retry: (object, propagation, refusal) => teardown.retry(cluster, object, propagation, refusal),
    };
  }

  start(): void {
    for (const kind of USAGE_KINDS) for (const entry of this.cluster.server.store.ofKind(kind)) this.hear(entry);
  }

  hear({ identity }: Change): [] {
    if (isUsage(identity)) this.cluster.background.wake({ key: xrKey(identity), run: () => this.reconcile(identity) });
    return [];
  }

  private index({ identity, before, after }: Change): void {
    if (!isUsage(identity)) return;
    const [was, is] = [before, after].map((usage) => usage && usageEnds(usage).of);
    if (was) this.byUsed.get(xrKey(was))?.delete(xrKey(identity));
    if (is && after) this.byUsed.set(xrKey(is), (this.byUsed.get(xrKey(is)) ?? new Map()).set(xrKey(identity), after));
  }

  /** A cluster-scoped Usage protects its name in every namespace. A namespaced one misses a cluster-scoped object. */
  private usagesOf(used: JsonObject): JsonObject[] {
    const identity = identityOf(used);
    const under = (namespace: string): JsonObject[] => [
      ...(this.byUsed.get(xrKey({ ...identity, namespace }))?.values() ?? []),
    ];
    const clusterWide = identity.namespace ? under("").filter((usage) => !identityOf(usage).namespace) : [];
    const rank = (usage: JsonObject): string =>
      `${USAGE_KINDS.indexOf(groupKind(identityOf(usage)))} ${xrKey(identityOf(usage))}`;
    return [...under(identity.namespace), ...clusterWide].sort((a, b) => compareBytes(rank(a), rank(b)));
  }

  private refusal(object: JsonObject, propagation: Propagation): string | undefined {
    const usages = labelsOf(object)[IN_USE_LABEL] === "true" ? this.usagesOf(object) : [];
    const [first] = usages;
    if (first === undefined) return undefined;
    const policy = propagation === "foreground" ? "Foreground" : "Background";
    this.cluster.server.overwrite(
      withValue(object, ["metadata", "annotations", DELETION_ATTEMPT], policy),
      "crossplane",
    );
    return inUseMessage(this.cluster.profile, first, usages.length);
  }

  private async reconcile(identity: Identity): Promise<Rerun | undefined> {
    const { scenario, server } = this.cluster;
    const protection: Protection = {
      pollInterval: scenario.settings.controller.pollInterval,
      usagesOf: (used) => this.usagesOf(used),
      resourceName: (each) => resourceName(each, server.catalog.resolve(each)),
      replay: (used, propagation) => this.replay(identity, used, propagation),
    };
    const result = await this.subjects.reconcile(identity, (usage) => reconcileUsage(usage, protection));
    if (result?.isNewError) this.note(identity, `${displayName(identity)} fails: ${result.subject.error}`);
    if (!result?.requeue) return undefined;
    const isPoll = result.requeue !== "backoff" && !isTerminating(result.subject.object);
    return { after: result.requeue, waitedFor: isPoll ? "never" : "after a change" };
  }

  private replay(usage: Identity, used: Identity, propagation: Propagation): void {
    const { background, collector, server, teardown } = this.cluster;
    const run = async (): Promise<undefined> => {
      if (server.store.get(used) === undefined) return;
      this.note(used, `${displayName(usage)} replays the deletion of ${displayName(used)}`);
      const refusal = collector.delete(used, propagation);
      if (refusal !== undefined) teardown.refused(used, refusal);
    };
    background.plan({ key: `replay ${xrKey(usage)}`, run }, { after: REPLAY_DELAY, waitedFor: "always" });
  }

  private note(object: Identity, summary: string): void {
    this.cluster.happenings.push({ at: this.cluster.clock.now, type: "usage", summary, object, woke: [] });
  }
}
