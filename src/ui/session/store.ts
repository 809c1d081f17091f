import { create } from "zustand";
import { useShallow } from "zustand/react/shallow";
import type { Files } from "../../kube/source.ts";
import type { Problem } from "../../scenario/scenario.ts";
import type { Finding } from "../../trace/finding.ts";
import type { CodeLanguage, SourceError } from "../../trace/notes.ts";
import type { TraceSummary } from "../../trace/summary.ts";
import type { Reconcile } from "../../trace/trace.ts";
import type { ScenarioOutline } from "../../worker/engine.ts";
import { FIRST_RECONCILE, resolvePass, type SelectedPass, type Selection } from "./selection.ts";

/** What the files did when they were last run, and which part of that the user is looking at. */
export interface Session {
  /** True from an edit until its run has finished. */
  readonly running: boolean;
  readonly download?: { readonly language: CodeLanguage; readonly loaded: number; readonly total: number };
  /** The files of the newest run that reported. Positions in findings and problems are in these. */
  readonly files?: Files;
  /** Why the files cannot be run. The passes are then those of the last good run. */
  readonly problem?: Problem;
  /** Set while code does not parse and the passes are those of the last good run. */
  readonly unparsed?: SourceError;
  /** Those of the newest run, even while older passes are on screen. */
  readonly findings: readonly Finding[];
  readonly outline?: ScenarioOutline;
  /** The engine's number for the run on screen. Absent while that is an example's built-in trace. */
  readonly run?: number;
  readonly summary?: TraceSummary;
  /** The reconcile on screen, and its place in the summary. It follows the selection once it has been fetched. */
  readonly reconcile?: Reconcile;
  readonly reconcileIndex: number;
  /** Any reconcile of the run on screen. Undefined when it is no longer kept. */
  readonly fetchReconcile: (index: number) => Promise<Reconcile | undefined>;
  readonly selection: Selection;
  /** Set by a button that adds events: once the run finishes, the reconcile that shows their effect is selected. */
  readonly follow?: { readonly from: number; readonly xr?: string; readonly toEnd?: boolean };
}

export const useSession = create<Session>(() => ({
  running: false,
  findings: [],
  reconcileIndex: 0,
  fetchReconcile: async () => undefined,
  selection: FIRST_RECONCILE,
}));

/** Changes the named parts of the selection and keeps the rest. */
export function select(change: Partial<Selection>): void {
  useSession.setState(({ selection }) => ({ selection: { ...selection, ...change } }));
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
