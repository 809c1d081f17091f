import { attempt, Failure } from "../../crossplane/failure.ts";
import { reconcileCronOperation } from "../../crossplane/operations/cron-operation.ts";
import { operateOn, reconcileWatchOperation, selects } from "../../crossplane/operations/watch-operation.ts";
import { displayName, type Identity, identityOf } from "../../kube/identity.ts";
import { type JsonObject, valueAt } from "../../kube/json.ts";
import { LIMITS } from "../../kube/limits.ts";
import { controllerOf, groupKind } from "../../kube/metadata.ts";
import { isAnyOperation, OPERATION, pipelineName } from "../../kube/operation.ts";
import type { Trigger } from "../../trace/trace.ts";
import type { Change } from "./api/server.ts";
import type { Rerun } from "./background.ts";
import type { Cluster } from "./cluster.ts";
import { xrKey } from "./queue.ts";
import type { Subjects } from "./subjects.ts";

const KINDS = ["Operation", "CronOperation", "WatchOperation"].map((kind) => groupKind({ ...OPERATION, kind }));

/** The CronOperation or WatchOperation that created an Operation. */
export function creatorOf(operation: JsonObject): Identity | undefined {
  const owner = controllerOf(operation);
  const identity = owner && identityOf({ ...owner, metadata: owner });
  return identity && isAnyOperation(identity) ? identity : undefined;
}

/** The controllers of CronOperations and WatchOperations, and what makes an Operation due. */
export class Operations {
  /** Set when a WatchOperation keeps setting itself off. */
  limit: string | undefined;
  private readonly cluster: Cluster;
  private readonly subjects: Subjects;
  /** The pipelines that the scenario's files hold, which are all that can be run. */
  private readonly written: ReadonlySet<string>;
  /** Each running `spec.watch`, by the name of its WatchOperation. It is as it was when the watch began. */
  private readonly watches = new Map<string, JsonObject>();
  /** How many Operations each watched object has set off at one instant. */
  private readonly bursts = new Map<string, { readonly at: number; readonly count: number }>();
  /** What the Operation that is being created is for. */
  private cause: Identity | undefined;

  constructor(cluster: Cluster, subjects: Subjects) {
    this.cluster = cluster;
    this.subjects = subjects;
    const { xrs, required, settings } = cluster.scenario;
    const later = settings.timeline.flatMap((event) => (event.type === "apply" ? [event.document] : []));
    const documents = [...xrs, ...required, ...later].filter(
      ({ object }) => object.apiVersion === OPERATION.apiVersion,
    );
    this.written = new Set(documents.map(({ object }) => pipelineName(object)));
  }

  start(reason: "start" | "restart"): void {
    this.watches.clear();
    for (const kind of KINDS)
      for (const { identity, given } of this.cluster.server.store.ofKind(kind)) this.wake(identity, given, { reason });
  }

  hear(change: Change): string[] {
    const { identity, before, after } = change;
    const watching = [...this.watches].filter(
      ([, watch]) =>
        groupKind(identityOf(watch)) === groupKind(identity) &&
        [before, after].some((object) => object && selects(watch, object, identity)),
    );
    for (const [name, watch] of watching) this.notify(name, watch, identity);
    this.followOperation(change);
    return watching.map(([name]) => name);
  }

  private followOperation({ identity, before, after }: Change): void {
    const object = after ?? before;
    if (object === undefined || !isAnyOperation(identity)) return;
    const creator = creatorOf(object);
    if (creator) this.wakeCreator(creator);
    if (after === undefined && identity.kind === "WatchOperation") this.watches.delete(identity.name);

    // An Operation and a CronOperation are deaf to their own status and metadata, and so to a pause.
    const edited = valueAt(before, "metadata", "generation") !== valueAt(after, "metadata", "generation");
    if (after && (edited || identity.kind === "WatchOperation"))
      this.wake(identity, after, { reason: "watch", object: displayName(this.cause ?? creator ?? identity) });
    if (creator && before === undefined) {
      const summary = `${displayName(creator)} created ${identity.name}${this.cause ? ` for ${displayName(this.cause)}` : ""}`;
      const { happenings, clock } = this.cluster;
      happenings.push({ at: clock.now, type: "operation", summary, object: identity, woke: [identity.name] });
    }
  }

  private wake(identity: Identity, object: JsonObject, trigger: Trigger): void {
    const { queue, server } = this.cluster;
    const { kind, name } = creatorOf(object) ?? identity;
    if (!this.written.has(`${kind}/${name}`))
      server.catalog.assumptions.add(`${displayName(identity)} is in none of the files, so its pipeline is not run.`);
    else if (identity.kind === "Operation") queue.add(identity, trigger);
    else this.wakeCreator(identity);
  }

  private wakeCreator(identity: Identity): void {
    const run = (): Promise<Rerun | undefined> =>
      identity.kind === "CronOperation" ? this.schedule(identity) : this.watch(identity);
    this.cluster.background.wake({ key: xrKey(identity), run });
  }

  /** With no `until`, a CronOperation that the scenario is about is followed as far as its first Operation. */
  private async schedule(identity: Identity): Promise<Rerun | undefined> {
    const result = await this.subjects.reconcile(identity, reconcileCronOperation);
    if (result?.requeue === undefined) return undefined;
    const isFirst = valueAt(result.subject.object, "status", "lastScheduleTime") === undefined;
    const isMain = this.cluster.scenario.xrs.some(
      ({ object }) => pipelineName(object) === `CronOperation/${identity.name}`,
    );
    return { after: result.requeue, waitedFor: isFirst && isMain && result.requeue !== "backoff" ? "always" : "never" };
  }

  private async watch(identity: Identity): Promise<Rerun | undefined> {
    const { catalog, store } = this.cluster.server;
    const startWatch = (watch: JsonObject): void => {
      if (this.watches.has(identity.name)) return;
      catalog.resolve(identityOf(watch));
      this.watches.set(identity.name, watch);
      for (const entry of store.ofKind(groupKind(identityOf(watch))))
        if (selects(watch, entry.given, entry.identity)) this.notify(identity.name, watch, entry.identity);
    };
    const result = await this.subjects.reconcile(identity, (subject) => reconcileWatchOperation(subject, startWatch));
    return result?.requeue === undefined ? undefined : { after: result.requeue, waitedFor: "after a change" };
  }

  private notify(name: string, watch: JsonObject, changed: Identity): void {
    const { background, server } = this.cluster;
    const owner = { ...OPERATION, kind: "WatchOperation", namespace: "", name };
    const watched = { ...changed, apiVersion: identityOf(watch).apiVersion };
    const key = `${name} watches ${xrKey(watched)}`;
    const run = async (): Promise<Rerun | undefined> => {
      const parent = server.store.get(owner);
      this.cause = watched;
      const created = parent && (await attempt(() => operateOn(this.subjects.environment(owner), parent, watched)));
      this.cause = undefined;
      if (created instanceof Failure) return { after: "backoff", waitedFor: "after a change" };
      if (created) this.count(key, owner, watched);
      return undefined;
    };
    background.wake({ key, run });
  }

  private count(key: string, owner: Identity, watched: Identity): void {
    const { now } = this.cluster.clock;
    const last = this.bursts.get(key);
    const count = last?.at === now ? last.count + 1 : 1;
    this.bursts.set(key, { at: now, count });
    if (count > LIMITS.operationsInARow) {
      this.limit = `the limit of ${LIMITS.operationsInARow} Operations in a row for ${displayName(watched)}: each Operation of ${displayName(owner)} changes it, which starts another`;
    }
  }
}
