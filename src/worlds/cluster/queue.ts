import type { Profile } from "../../crossplane/profile.ts";
import { type Identity, qualifiedName } from "../../kube/identity.ts";
import { groupKind } from "../../kube/metadata.ts";
import { compareBytes } from "../../kube/order.ts";
import type { Timer, Trigger } from "../../trace/trace.ts";
import type { Alarm, Clock } from "./clock.ts";

const MAX_BACKOFF = 30;
const WORKERS = 100;
const BURST_SECONDS = 10;

/** When an XR is next due, unless something wakes it first. */
export type Requeue =
  | { readonly reason: "backoff"; readonly longest?: number }
  | { readonly reason: "ttl" | "poll"; readonly delay: number };

/** An XR's one place in the queue. */
interface Item {
  readonly key: string;
  readonly identity: Identity;
  /** Empty unless it is due. */
  readonly triggers: Map<string, Trigger>;
  failures: number;
  running: boolean;
  timer?: { readonly reason: Timer["reason"]; readonly alarm: Alarm };
}

export const xrKey = (identity: Identity): string => `${qualifiedName(identity)} ${groupKind(identity)}`;

/** The work queue. XRs that are due run in rounds, each round in byte order of name. */
export class Queue {
  private readonly clock: Clock;
  private readonly profile: Profile;
  private readonly items = new Map<string, Item>();
  private round: Item[] = [];
  private nextRound: Item[] = [];
  private running = 0;
  /** When the global rate limit will have caught up with the reconciles so far. */
  private paidUntil = 0;
  private throttle: Alarm | undefined;

  constructor(clock: Clock, profile: Profile) {
    this.clock = clock;
    this.profile = profile;
  }

  get isIdle(): boolean {
    return this.running + this.round.length + this.nextRound.length === 0;
  }

  /** Makes the XR due now, or as soon as its running reconcile ends. */
  add(identity: Identity, trigger: Trigger): void {
    const item = this.item(identity);
    if (this.profile.eventCancelsTimer) this.cancelTimer(item);
    if (item.triggers.size === 0 && !item.running) this.nextRound.push(item);
    item.triggers.set(`${trigger.reason} ${trigger.object}`, trigger);
  }

  /** The next XR to reconcile now, with everything that woke it. */
  take(): { readonly identity: Identity; readonly triggers: readonly Trigger[] } | undefined {
    if (this.round.length === 0)
      [this.round, this.nextRound] = [this.nextRound.sort((a, b) => compareBytes(b.key, a.key)), []];
    const item =
      this.round.length > 0 && this.running < WORKERS && this.withinRateLimit() ? this.round.pop() : undefined;
    if (item === undefined) return undefined;
    const triggers = [...item.triggers.values()];
    item.triggers.clear();
    item.running = true;
    this.running++;
    return { identity: item.identity, triggers };
  }

  /** Backoff counts every failed reconcile, also one whose timer is dropped because the XR is already due again. */
  done(identity: Identity, requeue: Requeue | undefined): void {
    const item = this.item(identity);
    item.running = false;
    this.running--;
    item.failures = requeue?.reason === "backoff" ? item.failures + 1 : 0;
    if (item.triggers.size > 0) this.nextRound.push(item);
    if (requeue === undefined || (item.triggers.size > 0 && this.profile.eventCancelsTimer)) return;

    const { reason } = requeue;
    const delay =
      requeue.reason === "backoff" ? Math.min(2 ** (item.failures - 1), requeue.longest ?? MAX_BACKOFF) : requeue.delay;
    if (item.timer && item.timer.alarm.at <= this.clock.now + delay) return;
    this.cancelTimer(item);
    const alarm = this.clock.after(delay, "timer", () => {
      item.timer = undefined;
      this.add(identity, { reason });
    });
    item.timer = { reason, alarm };
  }

  /** Loses the XR's timer and its backoff. */
  reset(identity: Identity): void {
    const item = this.item(identity);
    this.cancelTimer(item);
    item.failures = 0;
  }

  timerOf(identity: Identity): Timer | undefined {
    const { timer } = this.item(identity);
    return timer && { xr: qualifiedName(identity), reason: timer.reason, at: timer.alarm.at };
  }

  timers(): Timer[] {
    return [...this.items.values()].flatMap(({ identity }) => this.timerOf(identity) ?? []).sort((a, b) => a.at - b.at);
  }

  private item(identity: Identity): Item {
    const key = xrKey(identity);
    const item = this.items.get(key) ?? { key, identity, triggers: new Map(), failures: 0, running: false };
    this.items.set(key, item);
    return item;
  }

  private cancelTimer(item: Item): void {
    if (item.timer) item.timer.alarm.cancelled = true;
    item.timer = undefined;
  }

  private withinRateLimit(): boolean {
    const wait = this.paidUntil - BURST_SECONDS - this.clock.now;
    if (wait < 0) this.paidUntil = Math.max(this.paidUntil, this.clock.now) + 1 / this.profile.reconcilesPerSecond;
    else if (!this.throttle || this.throttle.at <= this.clock.now)
      this.throttle = this.clock.after(wait, "timer", () => {});
    return wait < 0;
  }
}
