import { quote } from "../../kube/go-string.ts";
import { displayName, identityOf, qualifiedName } from "../../kube/identity.ts";
import { isObject, type JsonObject } from "../../kube/json.ts";
import { labelsOf, withMetadata } from "../../kube/metadata.ts";
import { compareBytes } from "../../kube/order.ts";
import { InputError } from "../../kube/source.ts";
import type { TimelineEvent } from "../../scenario/scenario.ts";
import type { Refusal } from "../../trace/refusal.ts";
import type { Happening } from "../../trace/trace.ts";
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
type Outcome = Pick<Happening, "summary" | "object" | "labels" | "refused">;

const labelsAround = (...versions: (JsonObject | undefined)[]): Happening["labels"] =>
  versions.filter((version) => version !== undefined).map(labelsOf);

function listed(names: Iterable<string>): string {
  const all = [...new Set(names)].sort(compareBytes);
  return all.length > 12 ? `${all.slice(0, 12).join(", ")} and ${all.length - 12} more` : all.join(", ") || "none";
}

/** Plays the events of scenario.yaml's `timeline`. */
export class Timeline {
  /** The XRs and claims that events applied, and that their XRD refused. */
  readonly refusals: Refusal[] = [];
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
    const { happenings } = this.cluster;
    const place = happenings.length;
    let outcome: Outcome = { summary: "" };
    const woke = this.controllers.during(event.missed, () => {
      outcome = this.perform(event);
    });
    const type = event.type === "deleteComposed" ? "delete" : event.type;
    happenings.splice(place, 0, {
      at: event.at,
      type,
      index,
      ...outcome,
      ...(event.missed && { missed: true }),
      woke: woke.sort(compareBytes),
    });
  }

  /** Something failed earlier, so an event that finds nothing to act on may be no mistake. */
  private get mayLackObjects(): boolean {
    return this.journal.hasStuckXr || this.refusals.length > 0;
  }

  /** With automatic providers an event may come before its resource, so only the end shows that it names none. */
  checkEventsWereUsed(): void {
    const { journal } = this;
    const event = this.providers?.unusedEvents.find(
      ({ resource, xr }) => !journal.resources.has(resource) || (xr !== undefined && !journal.xrs.has(xr)),
    );
    if (event === undefined || journal.hasStuckXr) return;
    const missing = `${event.xr ? `${event.xr} never has a` : "no XR ever has a"} composed resource named ${quote(event.resource)}`;
    throw new InputError(`${missing}. Composed resources: ${listed(journal.resources)}`, event.range);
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
      throw new InputError(`cannot apply ${displayName(object)}: ${cause}`, document.locate(["kind"]));
    }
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
      if (this.mayLackObjects) return { summary: `Skipped: ${displayName(object)} does not exist` };
      throw new InputError(`there is no ${displayName(object)} to delete at ${event.at}s`, event.range);
    }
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

  /**
   * A resource that is missing because a function failed or withheld it is no mistake in the timeline. Refusing the
   * event would hide the trace that shows the cause, so it is skipped.
   */
  private onComposed(
    event: Event<"provider" | "deleteComposed">,
    what: string,
    change: (object: JsonObject) => void,
  ): Outcome {
    const { server } = this.cluster;
    const kinds = server.catalog.compositeKinds();
    const all = (): Entry[] => kinds.flatMap((kind) => server.store.ofKind(kind));
    const place = event.xr?.includes("/") ? event.xr : `/${event.xr}`;
    const xrs = event.xr === undefined ? all() : kinds.flatMap((kind) => server.store.entry(kind, place) ?? []);
    const composed = xrs.map(({ object }) => composedOf(server, object()));
    const targets = composed.map((resources) => resources.get(event.resource)).filter(isObject);
    const [first] = targets;
    if (first) {
      for (const target of targets) change(target);
      const summary = `${event.resource} ${what}${targets.length > 1 ? ` in ${targets.length} XRs` : ""}`;
      return { summary, object: identityOf(first), labels: labelsAround(first) };
    }
    if (event.type === "provider" && this.providers) return { summary: `${event.resource} ${what}, once it exists` };

    const unknownXr = event.xr !== undefined && xrs.length === 0 && !this.journal.xrs.has(event.xr);
    if (this.mayLackObjects || (!unknownXr && this.journal.resources.has(event.resource))) {
      return { summary: `Skipped: ${event.resource} does not exist` };
    }
    if (unknownXr) {
      const names = listed(all().map(({ identity }) => qualifiedName(identity)));
      throw new InputError(`there is no XR ${quote(event.xr ?? "")} at ${event.at}s. XRs: ${names}`, event.range);
    }
    const missing = `${event.xr ? `${event.xr} has no` : "no XR has a"} composed resource named ${quote(event.resource)}`;
    const names = listed(composed.flatMap((resources) => [...resources.keys()]));
    throw new InputError(`${missing} at ${event.at}s. Composed resources: ${names}`, event.range);
  }

  private provide(event: ProviderEvent, object: JsonObject): void {
    if (!this.providers?.obey(event, object))
      this.cluster.server.overwrite(withEvent(this.cluster, object, event), MANAGER);
  }
}
