import { formatDuration, parseDuration } from "../../kube/duration.ts";
import type { Identity, Kind } from "../../kube/identity.ts";
import { type JsonObject, stringAt } from "../../kube/json.ts";
import type { Files, TextEdit } from "../../kube/source.ts";
import { parseYaml } from "../../kube/yaml/read.ts";
import { appendEvent, setSetting } from "../../scenario/edits/settings.ts";
import type { Trace } from "../../trace/trace.ts";
import { attempt } from "../session/edit-files.ts";
import { lastIndexes } from "../session/reconciles.ts";
import { type Session, useSession } from "../session/store.ts";
import { clock } from "../wording.ts";
import { applyChanges, changesBetween, changesOfEdits } from "../workspace/changes.ts";
import { useWorkspace } from "../workspace/store.ts";

const STEP_SECONDS = 10;

/** The next round time after everything that has happened. */
export function nextTime({ reconciles, timeline = [] }: Trace): number {
  const last = Math.max(reconciles.at(-1)?.at ?? 0, timeline.at(-1)?.at ?? 0);
  return (Math.floor(last / STEP_SECONDS) + 1) * STEP_SECONDS;
}

export function edited(files: Files, edits: readonly TextEdit[]): Files {
  return applyChanges(files, changesOfEdits(files, edits));
}

/** The files with these events on their timeline, and an `until` late enough for them to happen. */
export function withEvents(files: Files, at: number, events: readonly JsonObject[]): Files {
  const next = events.reduce(
    (soFar, event) => edited(soFar, appendEvent(soFar, { at: formatDuration(at), ...event })),
    files,
  );
  const until = stringAt(parseYaml(next.get("scenario.yaml") ?? ""), "until");
  const end = at + STEP_SECONDS / 2;
  if (until === undefined || (parseDuration(until).seconds ?? end) >= end) return next;
  return edited(next, setSetting(next, ["until"], formatDuration(end)));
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
export function settledSession(): Promise<Session> {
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

/** Adds an event to the end of the timeline, and selects the reconcile that it causes. */
export function addEvent(label: string, event: JsonObject): Promise<void> {
  return attempt(async () => {
    const { trace, reconcile } = await settledSession();
    if (!trace) return;
    const from = nextTime(trace);
    commit(withEvents(useWorkspace.getState().files, from, [event]), `${label} at ${clock(from)}`, {
      from,
      xr: reconcile?.xr,
    });
  });
}
