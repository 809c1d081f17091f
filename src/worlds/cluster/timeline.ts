import { connectionSecretOf } from "../../crossplane/secrets.ts";
import { formatDuration } from "../../kube/duration.ts";
import { quote } from "../../kube/go-string.ts";
import { displayName, type Identity, identityOf, qualifiedName } from "../../kube/identity.ts";
import { isObject, type JsonObject } from "../../kube/json.ts";
import { labelsOf, withMetadata } from "../../kube/metadata.ts";
import { compareBytes } from "../../kube/order.ts";
import type { TimelineEvent } from "../../scenario/scenario.ts";
import type { Refusal } from "../../trace/refusal.ts";
import type { Happening, Surroundings } from "../../trace/trace.ts";
import { mergePatch } from "./api/merge.ts";
import { Refused } from "./api/refused.ts";
import type { Entry } from "./api/store.ts";
import type { Cluster } from "./cluster.ts";
import { composedOf } from "./composed.ts";
import type { Controllers } from "./controllers.ts";
import type { Journal } from "./journal.ts";
import { asThisVersion } from "./populate.ts";
import { MANAGER, type ProviderEvent, withEvent } from "./providers/events.ts";
import type { Providers } from "./providers/index.ts";
import { IN_USE } from "./teardown.ts";

type Event<Type> = Extract<TimelineEvent, { type: Type }>;
type Outcome = Pick<Happening, "summary" | "object" | "labels" | "refused" | "skipped">;

const labelsAround = (...versions: (JsonObject | undefined)[]): Happening["labels"] =>
  versions.filter((version) => version !== undefined).map(labelsOf);

function listed(names: Iterable<string>): string {
  const all = [...new Set(names)].sort(compareBytes);
  return all.length > 12 ? `${all.slice(0, 12).join(", ")} and ${all.length - 12} more` : all.join(", ") || "none";
}

function skipping(summary: string, skipped: string): Outcome {
  return { summary: `Skipped: ${summary}`, skipped };
}

function lostDetails(event: ProviderEvent, targets: readonly JsonObject[]): Pick<Outcome, "skipped"> | undefined {
  if (!event.connectionDetails || targets.every((target) => connectionSecretOf(target)?.name)) return undefined;
  return {
    skipped: `the event's connectionDetails, since ${quote(event.resource)} has no spec.writeConnectionSecretToRef`,
  };
}

function happeningOf({ type, at, missed }: TimelineEvent, index: number, outcome: Outcome, woke: string[]): Happening {
  const shown = type === "deleteComposed" ? "delete" : type;
  return { at, type: shown, index, ...outcome, ...(missed && { missed }), woke: woke.sort(compareBytes) };
}

/** Plays the events of scenario.yaml's `timeline`. One that finds nothing to act on is skipped, and the run goes on. */
export class Timeline {
  /** The XRs and claims that events applied, and that their XRD refused. */
  readonly refusals: Refusal[] = [];
  private readonly touched = new Map<string, Identity>();
  private readonly cluster: Cluster;
  private readonly controllers: Controllers;
  private readonly journal: Journal;
  private readonly providers: Providers | undefined;

  constructor(cluster: Cluster, controllers: Controllers, journal: Journal, providers: Providers | undefined) {
    this.providers = providers;
    this.cluster = cluster;
    this.controllers = controllers;
    this.journal = journal;
  }

  play(event: TimelineEvent, index: number): void {
    const place = this.cluster.happenings.length;
    let outcome: Outcome = { summary: "" };
    const woke = this.controllers.during(event.missed, () => {
      outcome = this.perform(event);
    });
    this.cluster.happenings.splice(place, 0, happeningOf(event, index, outcome, woke));
  }

  /** Marks the events that only the end of a whole run shows to have done nothing. */
  finish(): void {
    const { happenings, scenario } = this.cluster;
    const { timeline, until } = scenario.settings;
    for (const [place, happening] of happenings.entries()) {
      const event = timeline[happening.index ?? -1];
      const isWaiting = event?.type === "provider" && !happening.object && happening.skipped === undefined;
      const outcome = isWaiting ? this.afterWaiting(event) : undefined;
      if (outcome) happenings[place] = { ...happening, ...outcome };
    }
    if (until === undefined) return;
    const late = skipping(
      "it comes after until",
      `the event comes after until, which stops the clock at ${formatDuration(until)}`,
    );
    for (const [index, event] of timeline.entries())
      if (event.at > until) happenings.push(happeningOf(event, index, late, []));
  }

  /** The objects that the events acted on, as they are now. */
  get targets(): NonNullable<Surroundings["eventTargets"]> {
    return [...this.touched.values()].map((identity) => ({
      identity,
      object: this.cluster.server.store.get(identity) ?? null,
    }));
  }

  /** With automatic providers an event may come before its resource. */
  private afterWaiting(event: ProviderEvent): Partial<Outcome> | undefined {
    const { journal } = this;
    const { resource, xr } = event;
    const isUnknown = !journal.resources.has(resource) || (xr !== undefined && !journal.xrs.has(xr));
    if (!isUnknown || !this.providers?.unusedEvents.includes(event))
      return lostDetails(event, this.targetsOf(event).targets);
    const missing = `${xr ? `${xr} never has a` : "no XR ever has a"} composed resource named ${quote(resource)}`;
    return skipping(`${resource} does not exist`, `${missing}. Composed resources: ${listed(journal.resources)}`);
  }

  private perform(event: TimelineEvent): Outcome {
    switch (event.type) {
      case "apply":
        return this.apply(event);
      case "delete":
        return this.delete(event);
      case "provider":
        this.providers?.note(event);
        return this.onComposed(
          event,
          event.ready === undefined ? "updated" : event.ready ? "ready" : "not ready",
          (object) => this.provide(event, object),
        );
      case "deleteComposed":
        return this.deleteComposed(event);
      case "grant":
        return {
          summary: `${event.kind.kind} ${this.cluster.access.grant(event.kind) ? "granted" : "was not denied"}`,
        };
      case "restart":
        this.controllers.start("restart");
        return { summary: "Crossplane restarted" };
    }
  }

  private apply({ document }: Event<"apply">): Outcome {
    const { server } = this.cluster;
    const object = server.catalog.placed(identityOf(document.object));
    if (server.catalog.find(object) === undefined) {
      const cause = `no matches for kind ${quote(object.kind)} in version ${quote(object.apiVersion)}`;
      return skipping(`${displayName(object)} cannot be applied`, `cannot apply ${displayName(object)}: ${cause}`);
    }
    this.touch(object);
    const before = server.store.get(object);
    const patched = withMetadata(mergePatch(before, asThisVersion(this.cluster, document.object)), {
      namespace: object.namespace,
    });
    try {
      const hasXrd = server.catalog.composite(object)?.xrd ?? server.catalog.claimedXrd(object);
      const after = hasXrd ? server.submit(patched) : server.overwrite(patched, "kubectl");
      const what = before === undefined ? "created" : before === after ? "unchanged" : "changed";
      return { summary: `${displayName(object)} ${what}`, object, labels: labelsAround(before, after) };
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.refusals.push(error.in(document));
      return { summary: `${displayName(object)} refused`, object, refused: error.message };
    }
  }

  private delete(event: Event<"delete">): Outcome {
    const { server, collector } = this.cluster;
    const object = server.catalog.placed(event.object);
    const before = server.store.get(object);
    if (before === undefined) {
      const name = displayName(object);
      return skipping(`${name} does not exist`, `there is no ${name} to delete at ${formatDuration(event.at)}`);
    }
    this.touch(object);
    const refused = collector.delete(object, "background");
    if (refused !== undefined) return { summary: `${displayName(object)} ${IN_USE}`, object, refused };
    return { summary: `${displayName(object)} deleted`, object, labels: labelsAround(before) };
  }

  private deleteComposed(event: Event<"deleteComposed">): Outcome {
    let refused: string | undefined;
    const outcome = this.onComposed(event, "deleted", (object) => {
      refused = this.cluster.collector.delete(identityOf(object), "background") ?? refused;
    });
    return refused === undefined ? outcome : { ...outcome, summary: `${event.resource} ${IN_USE}`, refused };
  }

  private targetsOf({ xr, resource }: Event<"provider" | "deleteComposed">) {
    const { server } = this.cluster;
    const kinds = server.catalog.compositeKinds();
    const all = (): Entry[] => kinds.flatMap((kind) => server.store.ofKind(kind));
    const place = xr?.includes("/") ? xr : `/${xr}`;
    const xrs = xr === undefined ? all() : kinds.flatMap((kind) => server.store.entry(kind, place) ?? []);
    const composed = xrs.map(({ object }) => composedOf(server, object()));
    return { all, composed, targets: composed.map((resources) => resources.get(resource)).filter(isObject) };
  }

  private onComposed(
    event: Event<"provider" | "deleteComposed">,
    what: string,
    change: (object: JsonObject) => void,
  ): Outcome {
    const { all, composed, targets } = this.targetsOf(event);
    const { resource, xr } = event;
    const [first] = targets;
    if (first) {
      for (const target of targets) {
        this.touch(identityOf(target));
        change(target);
      }
      const summary = `${resource} ${what}${targets.length > 1 ? ` in ${targets.length} XRs` : ""}`;
      const lost = event.type === "provider" ? lostDetails(event, targets) : undefined;
      return { summary, object: identityOf(first), labels: labelsAround(first), ...lost };
    }
    if (event.type === "provider" && this.providers) return { summary: `${resource} ${what}, once it exists` };

    const at = formatDuration(event.at);
    const names = listed(composed.flatMap((resources) => [...resources.keys()]));
    return skipping(
      `${resource} does not exist`,
      xr !== undefined && composed.length === 0
        ? `there is no XR ${quote(xr)} at ${at}. XRs: ${listed(all().map(({ identity }) => qualifiedName(identity)))}`
        : `${xr ? `${xr} has no` : "no XR has a"} composed resource named ${quote(resource)} at ${at}. Composed resources: ${names}`,
    );
  }

  private touch(identity: Identity): void {
    this.touched.set(`${identity.apiVersion} ${displayName(identity)}`, identity);
  }

  private provide(event: ProviderEvent, object: JsonObject): void {
    if (!this.providers?.obey(event, object))
      this.cluster.server.overwrite(withEvent(this.cluster, object, event), MANAGER);
  }
}
