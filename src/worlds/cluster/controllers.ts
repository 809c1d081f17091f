import { REVISION } from "../../crossplane/selection.ts";
import type { Kind } from "../../kube/identity.ts";
import { valueAt } from "../../kube/json.ts";
import { groupKind, withMetadata } from "../../kube/metadata.ts";
import { isCrd, isXrd } from "../../kube/schema/definition.ts";
import { seededRandom } from "../random.ts";
import { definedKind } from "./api/catalog.ts";
import type { Change } from "./api/server.ts";
import type { Alarm } from "./clock.ts";
import { type Cluster, jittered } from "./cluster.ts";
import { type Cause, XrController } from "./xr-controller.ts";

/** Another of Crossplane's controllers, which the same informers feed. */
interface Watcher {
  start(cause: "start" | "restart"): void;
  /** Gives the names of the XRs and WatchOperations that the change will reach through it. */
  hear(change: Change): readonly string[];
}

/** Crossplane's XR controllers, one for each kind, and the informers that bring them events. */
export class Controllers {
  readonly watchers: Watcher[] = [];
  private readonly cluster: Cluster;
  private readonly running = new Map<string, XrController>();
  /** Each informer's next resync, by `Kind.group`. An informer stays when its watches have stopped. */
  private readonly informers = new Map<string, Alarm>();
  private readonly random = seededRandom(3);
  private deaf = false;
  private cause: Cause = "watch";
  private woken: Set<string> | undefined;

  constructor(cluster: Cluster) {
    this.cluster = cluster;
    cluster.server.listen((change) => this.hear(change));
  }

  /** Undefined for a kind that is not an XR's. */
  of(kind: Kind): XrController | undefined {
    const key = groupKind(kind);
    const composite = this.running.has(key) ? undefined : this.cluster.server.catalog.composite(kind);
    if (composite) {
      this.running.set(key, new XrController(this.cluster, kind, composite));
      this.inform([kind, REVISION]);
    }
    return this.running.get(key);
  }

  /** Starts the controllers afresh, or that of one `Kind.group`. Each hears of its XRs as if they were new. */
  start(cause: "start" | "restart", only?: string): void {
    const { server, queue, access } = this.cluster;
    if (only === undefined) {
      for (const resync of this.informers.values()) resync.cancelled = true;
      this.informers.clear();
      this.running.clear();
      access.restart();
      for (const watcher of this.watchers) watcher.start(cause);
    } else this.running.delete(only);
    for (const kind of only === undefined ? server.catalog.compositeKinds() : [only]) {
      for (const { identity, object } of server.store.ofKind(kind)) {
        const controller = this.of(identity);
        if (controller === undefined) continue;
        queue.reset({ ...identity, ...controller.kind });
        controller.index({ identity, after: object() });
        controller.hear({ identity, after: object() }, cause);
      }
    }
  }

  /** Starts an informer for each kind that has none. It replays its objects as updates at every resync. */
  inform(kinds: readonly Kind[]): void {
    const { clock, scenario, server } = this.cluster;
    const { syncInterval } = scenario.settings.controller;
    for (const key of syncInterval > 0 ? kinds.map(groupKind) : []) {
      if (this.informers.has(key)) continue;
      const period = jittered(syncInterval, this.random);
      const resync = (): void => {
        this.informers.set(key, clock.after(period, "timer", resync));
        for (const { identity, given } of server.store.ofKind(key))
          this.deliver({ identity, before: given, after: given }, "resync");
      };
      this.informers.set(key, clock.after(period, "timer", resync));
    }
  }

  /** Makes a change, and says which XRs it woke. No watch hears one that is missed. */
  during(missed: boolean, change: () => void): string[] {
    const woken = new Set<string>();
    this.woken = woken;
    this.deaf = missed;
    change();
    this.woken = undefined;
    this.deaf = false;
    return [...woken];
  }

  /** Automatic providers do in seconds what takes a cloud minutes, so their changes spend no breaker's tokens. */
  unmetered(change: () => void): string[] {
    this.cause = "provider";
    const woken = this.during(false, change);
    this.cause = "watch";
    return woken;
  }

  private hear(change: Change): void {
    this.of(change.identity)?.index(change);
    this.followDefinition(change);
    if (!this.deaf) this.deliver(change, this.cause);
  }

  private deliver(change: Change, cause: Cause): void {
    for (const controller of this.running.values())
      for (const xr of controller.hear(change, cause)) this.woken?.add(xr);
    for (const watcher of this.watchers) for (const name of watcher.hear(change)) this.woken?.add(name);
  }

  /** A kind goes with its CRD or XRD, and an XRD's controller restarts when its generation changes. */
  private followDefinition({ before, after }: Change): void {
    const definition = after ?? before;
    if (definition === undefined || !(isCrd(definition) || isXrd(definition))) return;
    const { server, collector } = this.cluster;
    if (after === undefined) {
      for (const { identity } of server.store.ofKind(definedKind(definition))) {
        const object = server.store.get(identity);
        if (object) server.overwrite(withMetadata(object, { finalizers: undefined }), "crossplane");
        collector.delete(identity, "background");
      }
      server.catalog.undefine(definition);
      return;
    }
    server.catalog.define(after);
    const changed = valueAt(before, "metadata", "generation") !== valueAt(after, "metadata", "generation");
    if (isXrd(after) && changed) this.start("restart", definedKind(after));
  }
}
