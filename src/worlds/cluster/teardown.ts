import { isPaused } from "../../crossplane/subject.ts";
import { displayName, type Identity, identityOf } from "../../kube/identity.ts";
import type { JsonObject } from "../../kube/json.ts";
import { finalizersOf, isTerminating, ownersOf, uidOf } from "../../kube/metadata.ts";
import { isUsage, usageEnds } from "../../kube/usage.ts";
import type { Happening, Stuck } from "../../trace/trace.ts";
import type { GarbageCollector, Propagation } from "./api/garbage-collector.ts";
import type { ApiServer, Change } from "./api/server.ts";
import type { Background, Job, Rerun } from "./background.ts";
import type { Clock } from "./clock.ts";

/** Kubernetes' garbage collector tries a refused deletion again after 5 ms, and doubles that each time. */
const COLLECTOR_BACKOFF = { first: 0.005, longest: 1000 };
const RETRY: Rerun = { after: "backoff", waitedFor: "after a change" };
const MOST_NAMED = 3;

export const IN_USE = "not deleted: it is in use";

function summaryOf(objects: readonly Identity[]): string {
  const more = objects.length - MOST_NAMED;
  return `${objects.slice(0, MOST_NAMED).map(displayName).join(", ")}${more > 0 ? ` and ${more} more` : ""} gone`;
}

function whyTerminating(object: JsonObject): string {
  const finalizers = finalizersOf(object);
  const { by } = isUsage(identityOf(object)) ? usageEnds(object) : {};
  if (isPaused(object)) return "it is paused, and a pause stops a deletion too";
  if (by) return `it waits for ${displayName(by)} to be deleted`;
  if (finalizers.includes("foregroundDeletion")) return "it waits for the resources that it owns to be deleted";
  if (finalizers.includes("finalizer.apiextensions.crossplane.io")) return "it waits for its XR to be deleted";
  return `nothing removes its finalizer ${finalizers.join(", ")}`;
}

/** Follows what a deletion sets off: the order in which objects go, and what is left behind. */
export class Teardown {
  private readonly server: ApiServer;
  private readonly clock: Clock;
  private readonly happenings: Happening[];
  /** The UIDs of the objects that are gone, or on their way. */
  private readonly deleted = new Set<string>();
  /** By UID: what should be gone and is not, with the API server's message if it refused. */
  private readonly left = new Map<string, { readonly identity: Identity; readonly refusal?: string }>();
  private wave: { readonly objects: Identity[]; happening?: Happening } = { objects: [] };

  /** It must listen before the garbage collector does, to hear of an owner before the objects that it owns. */
  constructor(server: ApiServer, clock: Clock, happenings: Happening[]) {
    this.server = server;
    this.clock = clock;
    this.happenings = happenings;
    server.listen((change) => this.hear(change));
  }

  refused(object: Identity, refused: string): void {
    const summary = `${displayName(object)} ${IN_USE}`;
    this.happenings.push({ at: this.clock.now, type: "teardown", summary, object, refused, woke: [] });
  }

  /** Keeps trying a deletion that the garbage collector was refused. */
  retry(
    { background, collector }: { readonly background: Background; readonly collector: GarbageCollector },
    object: JsonObject,
    propagation: Propagation,
    firstRefusal: string,
  ): void {
    const [identity, uid] = [identityOf(object), uidOf(object)];
    if (this.left.get(uid)?.refusal !== undefined) return;
    this.left.set(uid, { identity, refusal: firstRefusal });
    this.refused(identity, firstRefusal);
    const run: Job["run"] = async () => {
      const refusal = this.left.has(uid) ? collector.delete(identity, propagation) : undefined;
      if (refusal === undefined) return undefined;
      this.left.set(uid, { identity, refusal });
      return RETRY;
    };
    background.plan({ key: `collect ${uid}`, backoff: COLLECTOR_BACKOFF, run }, RETRY);
  }

  stuck(): Stuck[] {
    return [...this.left.values()].map(({ identity, refusal }) => ({
      object: identity,
      reason: refusal ?? whyTerminating(this.server.store.get(identity) ?? {}),
    }));
  }

  private hear({ identity, before, after }: Change): void {
    if (before === undefined || (after && (isTerminating(before) || !isTerminating(after)))) return;
    const uid = uidOf(before);
    this.deleted.add(uid);
    if (after) {
      this.left.set(uid, { identity });
      return;
    }
    const wasHeld = this.left.delete(uid);
    const isOrphan = ownersOf(before).some((owner) => this.deleted.has(String(owner.uid)));
    if (wasHeld || isOrphan) this.gone(identity);
  }

  /** Objects that go together are one entry of the timeline. */
  private gone(identity: Identity): void {
    const last = this.happenings.at(-1);
    if (last !== undefined && last === this.wave.happening && last.at === this.clock.now) this.happenings.pop();
    else this.wave = { objects: [] };
    const { objects } = this.wave;
    objects.push(identity);
    this.wave.happening = { at: this.clock.now, type: "teardown", summary: summaryOf(objects), objects, woke: [] };
    this.happenings.push(this.wave.happening);
  }
}
