import type { JsonObject } from "../../kube/json.ts";
import type { Files } from "../../kube/source.ts";
import { type FinishedRun, finish } from "../session/finish.ts";
import { lastIndexes, xrKey } from "../session/reconciles.ts";
import { engine } from "../session/runs.ts";
import { count } from "../wording.ts";
import { useWorkspace } from "../workspace/store.ts";
import { commit, nextTime, settledSession, withEvents, xrKindsOf } from "./events.ts";
import { readyFields, unready } from "./readiness.ts";

/** A Composition can make a new resource for every one that turns ready, for ever. */
const MOST_ROUNDS = 20;
const MOST_EVENTS = 250;

async function nextEvents({ summary, fetchReconcile }: FinishedRun, marked: Set<string>): Promise<JsonObject[]> {
  const events: JsonObject[] = [];
  const [indexes, xrKinds] = [lastIndexes(summary), xrKindsOf(summary)];
  for (const index of indexes) {
    const reconcile = marked.size < MOST_EVENTS ? await fetchReconcile(index) : undefined;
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

/** An edit starts a run of its own, which silences a trial. */
function finishUnlessEdited(files: Files): Promise<FinishedRun> {
  return new Promise((resolve, reject) => {
    const stop = useWorkspace.subscribe((now, before) => {
      if (now.files === before.files) return;
      stop();
      reject(new Error("The files were edited before all resources were marked ready."));
    });
    finish(engine, files, {}).then(resolve, reject).finally(stop);
  });
}

/** Marks every resource ready, runs off screen, and goes on until nothing new appears. It all lands as one edit. */
export async function markAllReady(): Promise<void> {
  const { summary, fetchReconcile, reconcile } = await settledSession();
  if (!summary) return;
  const original = useWorkspace.getState().files;
  const marked = new Set<string>();
  let run: FinishedRun = { summary, fetchReconcile };
  let files = original;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const events = await nextEvents(run, marked);
    if (events.length === 0) break;
    files = withEvents(files, nextTime(run.summary), events);
    run = await finishUnlessEdited(files);
    if (run.summary.cutShort) break;
  }
  if (marked.size === 0) throw new Error("No composed resource is waiting to be marked ready.");
  if (useWorkspace.getState().files !== original) throw new Error("The files were edited in the meantime.");
  commit(files, `Marked ${count(marked.size, "resource")} ready`, { from: 0, xr: reconcile?.xr, toEnd: true });
}
