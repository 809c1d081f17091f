import type { Identity } from "../../kube/identity.ts";
import type { Reconcile } from "../../trace/trace.ts";
import type { WorldHost } from "../world.ts";
import { xrKey } from "./queue.ts";

/** An XR whose last reconcile wrote something, and how many timers have fired since one did not. */
interface Unsettled {
  readonly identity: Identity;
  readonly timers: number;
  /** How many of its latest reconciles failed, and wrote all the same. */
  readonly failures: number;
}

/** The reconciles so far. The host hears them in the order they began, so those behind a blocked one wait for it. */
export class Journal {
  begun = 0;
  /** When the latest one began. */
  latestAt = 0;
  /** Every name of an XR that was reconciled. */
  readonly xrs = new Set<string>();
  /** Every composition resource name that a function desired or said that it withheld. */
  readonly resources = new Set<string>();
  private readonly host: WorldHost;
  private readonly waiting = new Map<number, Reconcile>();
  private readonly latest = new Map<string, Reconcile>();
  private readonly running = new Set<string>();
  private readonly unsettled = new Map<string, Unsettled>();
  private places = 0;
  private heard = 0;

  constructor(host: WorldHost) {
    this.host = host;
  }

  /** The XR's latest entry, unless a reconcile of it is under way. */
  latestOf(identity: Identity): Reconcile | undefined {
    return this.running.has(xrKey(identity)) ? undefined : this.latest.get(xrKey(identity));
  }

  failuresInARow(identity: Identity): number {
    return this.unsettled.get(xrKey(identity))?.failures ?? 0;
  }

  firstUnsettled(wanted: (xr: Unsettled) => boolean): Unsettled | undefined {
    for (const xr of this.unsettled.values()) if (wanted(xr)) return xr;
    return undefined;
  }

  /** Takes a place for a reconcile, and gives back the way to fill it. */
  begin(identity: Identity, at: number): (reconcile: Reconcile) => Promise<void> {
    const place = this.places++;
    this.begun++;
    this.latestAt = at;
    this.running.add(xrKey(identity));
    return (reconcile) => {
      this.running.delete(xrKey(identity));
      this.learn(identity, reconcile);
      return this.fill(place, identity, reconcile);
    };
  }

  /** Adds an entry that is not a reconcile. */
  note(identity: Identity, entry: Reconcile): Promise<void> {
    this.latestAt = entry.at;
    return this.fill(this.places++, identity, entry);
  }

  private async fill(place: number, identity: Identity, entry: Reconcile): Promise<void> {
    this.latest.set(xrKey(identity), entry);
    this.waiting.set(place, entry);
    for (let next = this.waiting.get(this.heard); next; next = this.waiting.get(this.heard)) {
      this.waiting.delete(this.heard++);
      await this.host.onReconcile(next);
    }
  }

  private learn(identity: Identity, { xr, error, controller, triggers, steps, operation }: Reconcile): void {
    const key = xrKey(identity);
    this.xrs.add(xr);

    // An Operation's retries end by themselves.
    const byTimer =
      !operation && triggers.some(({ reason }) => reason === "ttl" || reason === "poll" || reason === "backoff");
    const { timers = 0, failures = 0 } = this.unsettled.get(key) ?? {};
    if (controller?.wrote)
      this.unsettled.set(key, {
        identity,
        timers: timers + Number(byTimer),
        failures: error === undefined ? 0 : failures + 1,
      });
    else this.unsettled.delete(key);

    for (const { response, notes } of steps.flatMap(({ passes }) => passes.slice(-1))) {
      for (const name of Object.keys(response?.desired?.resources ?? {})) this.resources.add(name);
      for (const { name } of notes?.withheld ?? []) this.resources.add(name);
    }
  }
}
