import { foldingKey } from "../../trace/summarize.ts";
import type { Happening, Reconcile, Timer, Trace } from "../../trace/trace.ts";
import { xrKey } from "../session/reconciles.ts";
import { outcomeLook } from "./chip-text.ts";
import { triggerLabel } from "./triggers.ts";

/** One reconcile, or a run of like ones of the same XR with no event between them. */
export interface Fold {
  readonly lane: string;
  readonly at: number;
  readonly first: Reconcile;
  /** What set off each of them. */
  readonly cause: string;
  /** Into the trace's reconciles. */
  readonly indexes: number[];
}

export interface Lane {
  readonly key: string;
  readonly xr: string;
  readonly kind: string;
  readonly folds: Fold[];
  last: Reconcile;
}

/** What started at one time. */
export interface Moment {
  readonly at: number;
  readonly happenings: Happening[];
  readonly folds: Fold[];
}

/** All that a chip says of a reconcile, but for its number, time and cause. */
function likeness(reconcile: Reconcile): string {
  return `${foldingKey(reconcile)} ${reconcile.controller?.wrote} ${reconcile.end - reconcile.at} ${outcomeLook(reconcile).label}`;
}

export function lanesOf({ reconciles, timeline = [] }: Trace): Lane[] {
  const lanes = new Map<string, Lane>();
  const times = timeline.map(({ at }) => at).sort((a, b) => a - b);
  let happened = 0;
  for (const [index, reconcile] of reconciles.entries()) {
    while ((times[happened] ?? Number.POSITIVE_INFINITY) <= reconcile.at) happened++;
    const key = xrKey(reconcile);
    const cause = triggerLabel(reconcile, lanes.get(key)?.last);
    const lane = lanes.get(key) ?? { key, xr: reconcile.xr, kind: reconcile.xrKind.kind, folds: [], last: reconcile };
    lanes.set(key, lane);
    lane.last = reconcile;
    const fold = lane.folds.at(-1);
    if (fold?.cause === cause && fold.at >= (times[happened - 1] ?? 0) && likeness(fold.first) === likeness(reconcile))
      fold.indexes.push(index);
    else lane.folds.push({ lane: key, at: reconcile.at, first: reconcile, cause, indexes: [index] });
  }
  return [...lanes.values()];
}

export type Item = Fold | Happening;

/** In the order they happened. At one time, events come first. */
export function itemsOf(lanes: readonly Lane[], happenings: readonly Happening[]): Item[] {
  const order = (item: Item): number => ("lane" in item ? (item.indexes[0] ?? 0) : -1);
  return [...happenings, ...lanes.flatMap(({ folds }) => folds)].sort((a, b) => a.at - b.at || order(a) - order(b));
}

export function momentsOf(items: readonly Item[]): Moment[] {
  const moments = new Map<number, Moment>();
  for (const item of items) {
    const moment = moments.get(item.at) ?? { at: item.at, happenings: [], folds: [] };
    moments.set(item.at, moment);
    if ("lane" in item) moment.folds.push(item);
    else moment.happenings.push(item);
  }
  return [...moments.values()];
}

/** A timer names its XR without the kind, so the lane's last reconcile tells whether it is that XR's. */
export function pendingTimer({ pendingTimers = [] }: Trace, { xr, last }: Lane): Timer | undefined {
  return pendingTimers.find((timer) => timer.xr === xr && timer.at === last.controller?.timer?.at);
}
