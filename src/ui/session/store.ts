import { create } from "zustand";
import { useShallow } from "zustand/react/shallow";
import type { Files } from "../../kube/source.ts";
import type { ScenarioOutline } from "../../scenario/outline.ts";
import type { Problem } from "../../scenario/scenario.ts";
import type { Finding } from "../../trace/finding.ts";
import type { SourceError } from "../../trace/notes.ts";
import type { Reconcile, Trace } from "../../trace/trace.ts";
import type { Download } from "../../worker/client.ts";
import { FIRST_RECONCILE, resolvePass, type SelectedPass, type Selection } from "./selection.ts";

/** What the files did when they were last run, and which part of that the user is looking at. */
export interface Session {
  /** True from an edit until its run has finished. */
  readonly running: boolean;
  readonly download?: Download;
  /** The files of the newest run that reported. Positions in findings and problems are in these. */
  readonly files?: Files;
  /** Why the files cannot be run. The passes are then those of the last good run. */
  readonly problem?: Problem;
  /** Set while code does not parse and the passes are those of the last good run. */
  readonly unparsed?: SourceError;
  /** Those of the newest run, even while older passes are on screen. */
  readonly findings: readonly Finding[];
  readonly outline?: ScenarioOutline;
  /** The run on screen. */
  readonly trace?: Trace;
  /** It has yet to finish. */
  readonly partial?: boolean;
  /** That is an example's saved run, and the live one has yet to report. */
  readonly preview?: boolean;
  /** The selected reconcile, and its place in the trace. After an edit it is replaced a moment before the trace. */
  readonly reconcile?: Reconcile;
  readonly reconcileIndex: number;
  readonly selection: Selection;
  /** Set by a button that adds events: once the run finishes, the reconcile that shows their effect is selected. */
  readonly follow?: { readonly from: number; readonly xr?: string; readonly toEnd?: boolean };
}

export const useSession = create<Session>(() => ({
  running: false,
  findings: [],
  reconcileIndex: 0,
  selection: FIRST_RECONCILE,
}));

/** Takes the run off the screen, because other files or another example are about to run. */
export function startAfresh(selection: Selection): void {
  useSession.setState(
    ({ download }) => ({ ...useSession.getInitialState(), running: true, download, selection }),
    true,
  );
}

/** The part of the session that puts a trace on screen, at the selected reconcile or the nearest. */
export function showing(trace: Trace, selection: Selection): Partial<Session> {
  const reconcileIndex = Math.max(0, Math.min(selection.reconcile, trace.reconciles.length - 1));
  return { trace, selection, reconcileIndex, reconcile: trace.reconciles[reconcileIndex] };
}

/** Changes the named parts of the selection and keeps the rest. */
export function select(change: Partial<Selection>): void {
  useSession.setState(({ trace, selection: before }) => {
    const selection = { ...before, ...change };
    return trace && selection.reconcile !== before.reconcile ? showing(trace, selection) : { selection };
  });
}

export function selectedPass({ reconcile, selection }: Session): SelectedPass | undefined {
  return resolvePass(reconcile, selection);
}

export function useSelectedPass(): SelectedPass | undefined {
  return useSession(useShallow(selectedPass));
}

/** The passes on screen are not those of the files as they are now. */
export function isStale({ problem, unparsed }: Session): boolean {
  return problem !== undefined || unparsed !== undefined;
}
