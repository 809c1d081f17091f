import type { Requirement } from "../../crossplane/reference.ts";
import { COMPOSITION_LABEL, composes, REVISION } from "../../crossplane/selection.ts";
import { machinery, resourceRefsOf } from "../../crossplane/xr.ts";
import { displayName, type Identity, type Kind, qualifiedName } from "../../kube/identity.ts";
import { type JsonObject, objectAt, stringAt } from "../../kube/json.ts";
import { groupKind, isTerminating, labelsOf } from "../../kube/metadata.ts";
import type { CompositeKind } from "./api/catalog.ts";
import type { Change } from "./api/server.ts";
import { Breaker } from "./breaker.ts";
import type { Cluster } from "./cluster.ts";
import { Tracker } from "./tracker.ts";

const SWEEP_INTERVAL = 60;

export type Cause = "start" | "watch" | "provider" | "resync" | "restart";

const sameKind = (a: Kind, b: Kind): boolean => a.apiVersion === b.apiVersion && a.kind === b.kind;

/** What Crossplane keeps in memory for one kind of XR, and loses on a restart: tracker, watches and breakers. */
export class XrController {
  readonly kind: Kind;
  readonly composite: CompositeKind;
  /** Before v2.4 it stands for the index of `resourceRefs`. */
  readonly tracker = new Tracker();
  watches: readonly Kind[] = [];
  private readonly cluster: Cluster;
  private readonly breakers = new Map<string, Breaker>();
  private readonly startedAt: number;
  private sweepIsDue = false;

  constructor(cluster: Cluster, kind: Kind, composite: CompositeKind) {
    this.cluster = cluster;
    this.kind = { apiVersion: composite.apiVersion ?? kind.apiVersion, kind: kind.kind };
    this.composite = composite;
    this.startedAt = cluster.clock.now;
  }

  openedBy(xr: string): string | undefined {
    return this.breakers.get(xr)?.openedBy;
  }

  /** Keeps the index of `resourceRefs` true. It is fed by the cache, so it also follows a change that no watch hears. */
  index({ identity, after }: Change): void {
    if (this.cluster.profile.tracksDependencies || groupKind(identity) !== groupKind(this.kind)) return;
    if (after)
      this.tracker.track(qualifiedName(identity), {
        composed: resourceRefsOf(after, this.composite.legacy),
        required: [],
      });
    else this.forget(qualifiedName(identity));
  }

  /** Maps a watch event to the XRs that it wakes. Nothing is filtered by generation. */
  hear({ identity, before, after }: Change, cause: Cause): string[] {
    const kind = groupKind(identity);
    const isOwn = kind === groupKind(this.kind);
    const { hearsEveryEvent } = this.cluster.profile;
    const hearsRevision = kind === groupKind(REVISION) && (hearsEveryEvent || !before);
    const watches = hearsEveryEvent || (before && after) ? this.watches.filter((each) => groupKind(each) === kind) : [];

    // An update is mapped twice, for the old object and the new, so losing a label counts and it costs two tokens.
    return [before, after].flatMap((object) => {
      if (object === undefined) return [];
      if (isOwn && isTerminating(object)) this.breakers.delete(qualifiedName(identity));
      const xrs = [
        ...(isOwn ? [qualifiedName(identity)] : []),
        ...(hearsRevision ? this.following(object) : []),
        ...watches.flatMap((watch) => [...this.dependants(watch, identity, object)]),
      ];
      return xrs.filter((xr) => this.wake(xr, identity, object, cause));
    });
  }

  /** Records what a composed XR depends on, and starts a watch for each new kind. Says which kinds those were. */
  track(xr: string, composed: readonly Identity[], required: readonly Requirement[]): Kind[] {
    const { profile } = this.cluster;
    if (profile.tracksDependencies) this.tracker.track(xr, { composed, required });
    const wanted = this.tracker
      .kinds()
      .filter((kind) => profile.tracksDependencies || composed.some((each) => sameKind(each, kind)));
    const started = wanted.filter((kind) => !this.watches.some((each) => sameKind(each, kind)));
    if (started.length > 0) this.watches = [...this.watches, ...started];
    for (const kind of profile.hearsEveryEvent ? started : []) this.replay(kind, [...composed, ...required]);
    this.planSweep();
    return started;
  }

  forget(xr: string): void {
    this.tracker.forget(xr);
    this.planSweep();
  }

  /** A new watch replays the objects that exist as creates. Only those that the references can match wake anyone. */
  private replay(kind: Kind, references: readonly Identity[]): void {
    const { store } = this.cluster.server;
    const ofKind = references.filter((reference) => sameKind(reference, kind));
    const entries = ofKind.every(({ name }) => name)
      ? new Set(ofKind.flatMap(({ namespace, name }) => store.entry(groupKind(kind), `${namespace}/${name}`) ?? []))
      : store.ofKind(groupKind(kind));
    for (const { identity, given } of entries) {
      for (const xr of this.dependants(kind, identity, given)) this.wake(xr, identity, given, "watch");
    }
  }

  /** A watch sees every object of its kind at its own version. */
  private dependants({ apiVersion }: Kind, identity: Identity, object: JsonObject): Set<string> {
    const seen = identity.apiVersion === apiVersion ? identity : { ...identity, apiVersion };
    return this.tracker.dependants(seen, objectAt(object, "metadata", "labels"));
  }

  private referenced(): Kind[] {
    const kinds = this.tracker.kinds();
    return this.watches.filter((watch) => kinds.some((kind) => sameKind(kind, watch)));
  }

  /** The sweep runs each minute, and stops the watches that nobody references. Only one that has work is simulated. */
  private planSweep(): void {
    const { clock } = this.cluster;
    if (this.sweepIsDue || this.referenced().length === this.watches.length) return;
    this.sweepIsDue = true;
    clock.after(SWEEP_INTERVAL - ((clock.now - this.startedAt) % SWEEP_INTERVAL), "timer", () => {
      this.sweepIsDue = false;
      this.watches = this.referenced();
    });
  }

  /** The XRs that follow this revision's Composition. */
  private following(revision: JsonObject): string[] {
    if (!composes(revision, this.kind)) return [];
    const name = labelsOf(revision)[COMPOSITION_LABEL];
    return this.cluster.server.store.ofKind(groupKind(this.kind)).flatMap(({ identity, given }) => {
      const fields = objectAt(given, ...machinery(this.composite.legacy));
      return fields?.compositionUpdatePolicy !== "Manual" && stringAt(fields, "compositionRef", "name") === name
        ? [qualifiedName(identity)]
        : [];
    });
  }

  private wake(xr: string, source: Identity, object: JsonObject, cause: Cause): boolean {
    const [name = "", namespace = ""] = xr.split("/").reverse();
    const identity = { ...this.kind, namespace, name };
    const isFree = isTerminating(object) || (cause === "provider" && this.openedBy(xr) === undefined);
    // In the minutes that a real provider takes, the bucket would have filled again.
    if (isFree && cause === "provider") this.breakers.delete(xr);
    if (!isFree && !this.admits(identity, source)) return false;
    const reason = cause === "provider" ? "watch" : cause;
    this.cluster.queue.add(
      identity,
      reason === "start" || reason === "restart" ? { reason } : { reason, object: displayName(source) },
    );
    return true;
  }

  private admits(object: Identity, { kind, name, namespace }: Identity): boolean {
    const { profile, clock, happenings } = this.cluster;
    if (!profile.circuitBreaker) return true;
    const xr = qualifiedName(object);
    const breaker = this.breakers.get(xr) ?? new Breaker();
    this.breakers.set(xr, breaker);
    const was = breaker.openedBy;
    const admitted = breaker.admits(`${kind}/${name}${namespace ? ` (${namespace})` : ""}`, clock.now);
    if (breaker.openedBy !== was) {
      const what = breaker.openedBy === undefined ? "closed" : `opened: too many events from ${breaker.openedBy}`;
      happenings.push({
        at: clock.now,
        type: "breaker",
        summary: `Circuit breaker of ${xr} ${what}`,
        object,
        woke: [],
      });
    }
    return admitted;
  }
}
