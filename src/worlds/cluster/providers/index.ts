import { annotationOf, machinery, RESOURCE_NAME } from "../../../crossplane/xr.ts";
import { type Identity, identityOf, qualifiedName } from "../../../kube/identity.ts";
import { type JsonObject, jsonEqual, stringAt } from "../../../kube/json.ts";
import { controllerOf, isTerminating } from "../../../kube/metadata.ts";
import { compareBytes } from "../../../kube/order.ts";
import { isManaged } from "../../../kube/references/fields.ts";
import type { Scenario } from "../../../scenario/scenario.ts";
import type { ProviderReport } from "../../../trace/providers.ts";
import type { Change } from "../api/server.ts";
import type { Cluster } from "../cluster.ts";
import { composedOf } from "../composed.ts";
import type { Controllers } from "../controllers.ts";
import type { Journal } from "../journal.ts";
import { xrKey } from "../queue.ts";
import type { ProviderEvent } from "./events.ts";
import { isReadOf, pipelineReads } from "./reads/index.ts";
import { hasNoStatus } from "./report.ts";
import { type Resolution, resolver } from "./resolution.ts";
import { type Orders, PlayedResource } from "./resource.ts";
import { type Done, summaryOf } from "./summary.ts";

/** Providers act together on a beat, so that an XR hears of many resources in one reconcile. */
const BEAT = 5;
const SOONEST = 3;

/** `providers: auto`: brings composed resources up, keeps their status in step with their spec, and lets them go. */
export class Providers {
  /** Since the scenario's last event. */
  rounds = 0;
  private readonly cluster: Cluster;
  private readonly controllers: Controllers;
  private readonly journal: Journal;
  private readonly events: readonly ProviderEvent[];
  private readonly past = new Set<ProviderEvent>();
  private readonly used = new Set<ProviderEvent>();
  private readonly played = new Map<string, PlayedResource>();
  private readonly gone = new Map<string, PlayedResource>();
  private readonly waiting = new Set<PlayedResource>();
  /** By the time of their round. */
  private readonly due = new Map<number, Set<PlayedResource>>();
  /** The XRs whose resources have changed. */
  private readonly touched = new Map<string, Identity>();
  private readsOf: ReturnType<typeof pipelineReads>;

  constructor(cluster: Cluster, controllers: Controllers, journal: Journal) {
    this.cluster = cluster;
    this.controllers = controllers;
    this.journal = journal;
    this.events = cluster.scenario.settings.timeline.filter((event) => event.type === "provider");
    this.readsOf = pipelineReads(cluster.scenario);
    for (const { identity, given, object } of cluster.server.store.all())
      if (annotationOf(given, RESOURCE_NAME) && controllerOf(given)) this.hear({ identity, after: object() });
    cluster.server.listen((change) => this.hear(change));
  }

  /** The files have changed, so the pipelines may read other fields. Resources that are up get them at once. */
  follow(scenario: Scenario): void {
    this.readsOf = pipelineReads(scenario);
    this.rounds = 0;
    this.round([...this.played.values()].filter((resource) => resource.isUp));
  }

  /** A round is to come, or an XR that no watch woke has yet to see the last. */
  get isBusy(): boolean {
    const { server, queue } = this.cluster;
    if (this.due.size > 0) return true;
    for (const [key, xr] of this.touched) {
      const [seen, object] = [this.journal.latestOf(xr)?.composed, server.store.get(xr)];
      if (object && queue.timerOf(xr) && !jsonEqual(seen, Object.fromEntries(composedOf(server, object)))) return true;
      this.touched.delete(key);
    }
    return false;
  }

  get report(): ProviderReport {
    const all = [...new Map([...this.gone, ...this.played])].sort(([a], [b]) => compareBytes(a, b));
    return {
      invented: all
        .map(([, { invented }]) => invented)
        .filter(({ fields, connectionDetails }) => fields.length + connectionDetails.length > 0),
      unresolved: [...this.waiting].flatMap(({ unresolved }) => unresolved),
    };
  }

  /** The events that have found no resource, though none is waiting that could bring one about. */
  get unusedEvents(): ProviderEvent[] {
    const allAreUp = [...this.played.values()].every(({ isUp }) => isUp);
    return allAreUp ? [...this.past].filter((event) => !this.used.has(event)) : [];
  }

  /** From now on the event holds, also for a resource that is created later. */
  note(event: ProviderEvent): void {
    this.past.add(event);
  }

  /** Carries out an event for one object, and says whether that is in a provider's care. */
  obey(event: ProviderEvent, object: JsonObject): boolean {
    const resource = this.played.get(xrKey(identityOf(object)));
    this.used.add(event);
    if (resource === undefined || isTerminating(object)) return false;
    this.act(resource, object, this.ordersFor(object, this.resolver()(object)));
    if (!resource.isUp) this.plan().add(resource);
    return true;
  }

  private resolver(): (object: JsonObject) => Resolution {
    return resolver(this.cluster.server, (target) => this.played.has(xrKey(identityOf(target))));
  }

  private xrOf(object: JsonObject): Identity | undefined {
    const { catalog } = this.cluster.server;
    const owner = controllerOf(object);
    const kind = identityOf(owner);
    if (!catalog.composite(kind)) return undefined;
    const namespace = catalog.find(kind)?.namespaced ? identityOf(object).namespace : "";
    return { ...kind, name: stringAt(owner, "name") ?? "", namespace };
  }

  private hear({ identity, before, after }: Change): void {
    const key = xrKey(identity);
    const xr = this.xrOf(after ?? before ?? {});
    if (xr) this.touched.set(xrKey(xr), xr);
    const { catalog } = this.cluster.server;
    const isXr = (catalog.composite(identity) ?? catalog.claimedXrd(identity)) !== undefined;
    if (this.waiting.size > 0 && !isXr) this.plan();

    let resource = this.played.get(key);
    if (after === undefined) {
      if (resource) this.gone.set(key, resource);
      if (resource) this.waiting.delete(resource);
      this.played.delete(key);
      return;
    }
    const isNew = resource === undefined && (xr !== undefined || (before === undefined && isManaged(after)));
    if (isNew && !isXr && !hasNoStatus(after)) {
      resource = new PlayedResource(this.cluster, identity, after);
      this.played.set(key, resource);
    }
    const matters = (object?: JsonObject): JsonObject => ({
      spec: object?.spec ?? null,
      paused: annotationOf(object, "crossplane.io/paused"),
      terminating: isTerminating(object ?? {}),
    });
    if (resource && (isNew || !jsonEqual(matters(before), matters(after)))) this.plan().add(resource);
  }

  /** The resources of the first round that is a few seconds off. Those that wait for a reference are in every round. */
  private plan(): Set<PlayedResource> {
    const { clock } = this.cluster;
    const at = Math.ceil((clock.now + SOONEST) / BEAT) * BEAT;
    const planned = this.due.get(at);
    if (planned) return planned;
    const resources = new Set<PlayedResource>();
    this.due.set(at, resources);
    clock.at(at, "timer", () => {
      this.due.delete(at);
      const lastEvent = this.cluster.scenario.settings.timeline.at(-1)?.at ?? 0;
      if (at > lastEvent) this.rounds++;
      this.round([...new Set([...resources, ...this.waiting])]);
    });
    return resources;
  }

  private round(resources: readonly PlayedResource[]): void {
    const { server, clock, happenings } = this.cluster;
    const resolve = this.resolver();
    // Every reference is resolved before anything is written, so a resource comes up a round after those it refers to.
    const work = resources.flatMap((resource) => {
      const object = this.played.get(xrKey(resource.identity)) === resource && server.store.get(resource.identity);
      const isPaused = object && annotationOf(object, "crossplane.io/paused") === "true";
      return object && !isPaused ? [{ resource, orders: this.ordersFor(object, resolve(object)) }] : [];
    });
    const done: (Done & { readonly object: Identity })[] = [];
    const place = happenings.length;
    const woke = this.controllers.unmetered(() => {
      for (const { resource, orders } of work) {
        const { identity } = resource;
        const object = server.store.get(identity);
        const action = object && this.act(resource, object, orders);
        const name = annotationOf(object, RESOURCE_NAME) || identity.name;
        if (action) done.push({ action, name, kind: identity.kind, object: identity });
      }
    });
    if (done.length === 0) return;
    const object = done.length === 1 ? done[0]?.object : undefined;
    const happening = { at: clock.now, summary: summaryOf(done), object, woke: woke.sort(compareBytes) };
    happenings.splice(place, 0, { type: "provider", ...happening });
    if (this.waiting.size > 0) this.plan();
  }

  private act(resource: PlayedResource, object: JsonObject, orders: Orders): Done["action"] | undefined {
    for (const event of orders.past) this.used.add(event);
    const action = resource.act(object, orders);
    if (resource.unresolved.length > 0) this.waiting.add(resource);
    else this.waiting.delete(resource);
    return action;
  }

  private ordersFor(object: JsonObject, resolution: Resolution): Orders {
    const { store, catalog } = this.cluster.server;
    const name = annotationOf(object, RESOURCE_NAME);
    const xr = this.xrOf(object);
    if (xr === undefined) return { reads: [], resolution, past: [], coming: [] };
    const reference = machinery(catalog.composite(xr)?.legacy ?? false, "compositionRef", "name");
    const reads = this.readsOf(stringAt(store.get(xr), ...reference)).filter((read) => isReadOf(read, name));
    const events = this.events.filter(
      (event) => event.resource === name && [undefined, qualifiedName(xr)].includes(event.xr),
    );
    const past = events.filter((event) => this.past.has(event));
    return { reads, xrSchema: catalog.find(xr)?.schema, resolution, past, coming: events.slice(past.length) };
  }
}
