import { formatDuration, parseDuration } from "../../kube/duration.ts";
import type { Identity, Kind } from "../../kube/identity.ts";
import type { JsonObject } from "../../kube/json.ts";
import type { Files } from "../../kube/source.ts";
import { appendEvent, removeEvent } from "../../scenario/edits/settings.ts";
import type { Trace } from "../../trace/trace.ts";
import { explainingFailure } from "../session/edit-files.ts";
import { traceOf } from "../session/engines.ts";
import { settingsFile, useExamples } from "../session/examples.ts";
import { lastIndexes } from "../session/reconciles.ts";
import { type Session, useSession } from "../session/store.ts";
import { clock } from "../wording.ts";
import { changesBetween } from "../workspace/changes.ts";
import { useWorkspace } from "../workspace/store.ts";
import { edited, settingOf, withOwnList, withSetting } from "./settings.ts";

const STEP_SECONDS = 10;

/** The next round time after everything that has happened. */
export function nextTime({ reconciles, timeline = [] }: Trace): number {
  const last = Math.max(reconciles.at(-1)?.at ?? 0, timeline.at(-1)?.at ?? 0);
  return (Math.floor(last / STEP_SECONDS) + 1) * STEP_SECONDS;
}

/** The files with this event on the open example's timeline, and an `until` late enough for it to happen. */
function withEvent(files: Files, trace: Trace, at: number, event: JsonObject): Files {
  // A shared timeline that the run did not play is another example's.
  const own = trace.timeline?.some(({ index }) => index !== undefined) ? withOwnList(files, "timeline") : files;
  const next = edited(own, appendEvent(own, { at: formatDuration(at), ...event }, settingsFile()));
  const until = settingOf(next, "until")?.value;
  const end = at + STEP_SECONDS / 2;
  if (until === undefined || (parseDuration(String(until)).seconds ?? end) >= end) return next;
  return withSetting(next, "until", formatDuration(end));
}

export function xrKindsOf(trace: Trace | undefined): Set<string> {
  return new Set(trace?.reconciles.map(({ xrKind }) => `${xrKind.apiVersion} ${xrKind.kind}`));
}

/** Names a composed resource in an event. The XR is named only where there are several. */
export function target(trace: Trace | undefined, resource: string, xr: string): JsonObject {
  return trace && lastIndexes(trace).length > 1 ? { resource, xr } : { resource };
}

export function deletion({ apiVersion, kind, namespace, name }: Identity): JsonObject {
  return { delete: { apiVersion, kind, ...(namespace && { namespace }), name } };
}

export function grant({ apiVersion, kind }: Kind): JsonObject {
  return { grant: { apiVersion, kind } };
}

/** The session once the run in progress has finished, so that a quick second click builds on the first. */
function settledSession(): Promise<Session> {
  return new Promise((resolve) => {
    const check = (session: Session): void => {
      if (session.running) return;
      stop();
      resolve(session);
    };
    const stop = useSession.subscribe(check);
    check(useSession.getState());
  });
}

export function commit(files: Files, label: string, follow: Session["follow"]): void {
  const workspace = useWorkspace.getState();
  useSession.setState({ follow });
  workspace.change(changesBetween(workspace.files, files), label);
}

/** Throws why an event could not happen, which only a run of the files with it can tell. */
async function tryOut(files: Files, from: number): Promise<void> {
  const { timeline = [] } = await traceOf(files, { example: useExamples.getState().open?.id });
  const skipped = timeline.findLast(({ at, index }) => at === from && index !== undefined)?.skipped;
  if (skipped !== undefined) throw new Error(`This would be skipped: ${skipped}.`);
}

/** Adds an event to the end of the timeline, and selects the reconcile that it causes. Throws if it cannot. */
export async function writeEvent(label: string, event: JsonObject, source: "menu" | "form"): Promise<void> {
  const { trace, reconcile } = await settledSession();
  if (!trace) return;
  const from = nextTime(trace);
  const withIt = (): Files => withEvent(useWorkspace.getState().files, trace, from, event);
  if (source === "form") await tryOut(withIt(), from);
  commit(withIt(), `${label} at ${clock(from)}`, { from, xr: reconcile?.xr });
}

export function addEvent(label: string, event: JsonObject): Promise<void> {
  return explainingFailure(() => writeEvent(label, event, "menu"));
}

/** Removes the event that this index stood for in the run on screen. */
export function deleteEvent(index: number, summary: string): void {
  const { files, edit } = useWorkspace.getState();
  const file = settingOf(files, "timeline")?.file;
  if (file === undefined || files.get(file) !== useSession.getState().files?.get(file)) return;
  edit(removeEvent(files, index, file), `Removed the event "${summary}"`);
}
