import type { JsonObject } from "../../kube/json.ts";
import type { Trace } from "../../trace/trace.ts";
import { traceOf } from "../session/engines.ts";
import { lastIndexes, xrKey } from "../session/reconciles.ts";
import { count } from "../wording.ts";
import { useWorkspace } from "../workspace/store.ts";
import { commit, nextTime, settledSession, withEvents, xrKindsOf } from "./events.ts";
import { readyFields, unready } from "./readiness.ts";

/** A Composition can make a new resource for every one that turns ready, for ever. */
const MOST_ROUNDS = 20;
const MOST_EVENTS = 250;

function nextEvents(trace: Trace, marked: Set<string>): JsonObject[] {
  const events: JsonObject[] = [];
  const [indexes, xrKinds] = [lastIndexes(trace), xrKindsOf(trace)];
  for (const index of indexes) {
    const reconcile = trace.reconciles[index];
    if (!reconcile?.composite) continue;
    for (const [resource, object] of unready(reconcile, xrKinds)) {
      const key = `${xrKey(reconcile)} ${resource}`;
      if (marked.has(key) || marked.size >= MOST_EVENTS) continue;
      marked.add(key);
      events.push({ provider: { resource, ...(indexes.length > 1 && { xr: reconcile.xr }), ...readyFields(object) } });
    }
  }
  return events;
}

/** Marks every resource ready, runs off screen, and goes on until nothing new appears. It all lands as one edit. */
export async function markAllReady(): Promise<void> {
  const { trace: shown, reconcile } = await settledSession();
  if (!shown) return;
  const original = useWorkspace.getState().files;
  const marked = new Set<string>();
  let trace = shown;
  let files = original;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const events = nextEvents(trace, marked);
    if (events.length === 0) break;
    files = withEvents(files, nextTime(trace), events);
    trace = await traceOf(files, {});
    if (trace.cutShort) break;
  }
  if (marked.size === 0) throw new Error("No composed resource is waiting to be marked ready.");
  if (useWorkspace.getState().files !== original) throw new Error("The files were edited in the meantime.");
  commit(files, `Marked ${count(marked.size, "resource")} ready`, { from: 0, xr: reconcile?.xr, toEnd: true });
}
