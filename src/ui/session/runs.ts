import type { Files } from "../../kube/source.ts";
import type { Run, TracedRun } from "../../run/state.ts";
import type { Problem } from "../../scenario/scenario.ts";
import type { SourceError } from "../../trace/notes.ts";
import type { Reconcile, Step, Trace } from "../../trace/trace.ts";
import { foreground } from "./engines.ts";
import { type Session, showing, useSession } from "./store.ts";

/** A run that is over this soon after its first reconcile replaces the timeline once, rather than in stages. */
const PATIENCE_MS = 250;

function unparsedIn(reconcile: Reconcile | undefined): SourceError | undefined {
  const errors = reconcile?.steps.flatMap(({ passes }) => passes.flatMap(({ notes }) => notes?.errors ?? []));
  return errors?.find(({ unparsed }) => unparsed);
}

function followed({ reconciles }: Trace, { from, xr, toEnd }: NonNullable<Session["follow"]>): number {
  const indexes = reconciles.flatMap((one, i) => (one.end >= from && (xr ?? one.xr) === one.xr ? i : []));
  return indexes.at(toEnd ? -1 : 0) ?? reconciles.length - 1;
}

/** Puts a run on screen in one step, so that no view sees half of it. */
function show({ state, trace, outline }: TracedRun, files: Files): void {
  const shown = useSession.getState();
  const running = state === "running";
  const unparsed = unparsedIn(trace.reconciles[0]);
  const findings = running ? shown.findings : trace.findings;
  const news = { files, running, outline, findings, problem: undefined, unparsed: undefined };
  if (unparsed && shown.reconcile && !unparsedIn(shown.trace?.reconciles[0])) {
    useSession.setState({ ...news, unparsed });
    return;
  }
  const follow = running ? undefined : shown.follow;
  const selection = follow ? { ...shown.selection, reconcile: followed(trace, follow) } : shown.selection;
  const kept = running ? { ...trace, reconciles: [...trace.reconciles] } : trace;
  useSession.setState({
    ...news,
    ...showing(kept, selection),
    partial: running,
    preview: false,
    ...(follow && { follow: undefined }),
  });
}

export function showProblem(problem: Problem, files: Files): void {
  useSession.setState({ files, problem, unparsed: undefined, running: false, findings: [], follow: undefined });
}

/** The passes change at once. What the reconcile wrote follows in a moment, with the rest of it. */
function showFirstSteps(steps: readonly Step[]): void {
  const { reconcile, selection, preview } = useSession.getState();
  if (selection.reconcile !== 0 || !reconcile || reconcile.error !== undefined || preview) return;
  useSession.setState({ reconcile: { ...reconcile, steps }, problem: undefined, unparsed: undefined });
}

/** Runs an example on screen. A problem is left for the caller to show. */
export function runOnScreen(files: Files, example: string | undefined, signal: AbortSignal): Promise<Run> {
  let shownAt: number | undefined;

  /** The selected reconcile goes on screen as soon as it has run, and the rest when they are done or overdue. */
  function showSoFar(run: TracedRun): void {
    const { trace, selection, reconcile: before } = useSession.getState();
    const reconcile = run.trace.reconciles[selection.reconcile];
    if (!reconcile || (shownAt !== undefined && performance.now() - shownAt < PATIENCE_MS)) return;
    const early = shownAt === undefined && trace !== undefined;
    shownAt = performance.now();
    if (!early) show(run, files);
    else if (!unparsedIn(run.trace.reconciles[0]) || unparsedIn(before))
      useSession.setState({ reconcile, reconcileIndex: selection.reconcile, problem: undefined, unparsed: undefined });
  }

  return foreground.run(files, { example }, signal, (run) => {
    if (run.state === "running" && run.firstSteps) showFirstSteps(run.firstSteps);
    else if (run.state === "running") showSoFar(run);
    else if (run.state === "finished") show(run, files);
  });
}
