import type { Files } from "../../kube/source.ts";
import type { SourceError } from "../../trace/notes.ts";
import type { Reconcile, Trace } from "../../trace/trace.ts";
import { createEngine } from "../../worker/client.ts";
import type { RunUpdate } from "../../worker/engine.ts";
import { forgetPresentation, present } from "./presenting.ts";
import { remembering } from "./reconciles.ts";
import { useSession } from "./store.ts";

/** A run that is over this soon after its first reconcile replaces the timeline once, rather than in stages. */
const PATIENCE_MS = 200;

export const engine = createEngine();

function unparsedIn(reconcile: Reconcile | undefined): SourceError | undefined {
  const errors = reconcile?.steps.flatMap(({ passes }) => passes.flatMap(({ notes }) => notes?.errors ?? []));
  return errors?.find(({ unparsed }) => unparsed);
}

export function runFiles(files: Files): void {
  forgetPresentation();
  let first: Reconcile | undefined;
  let firstAt: number | undefined;
  let number = 0;
  const fetchReconcile = remembering(async (index) => (index === 0 && first) || engine.reconcile(number, index));

  function receive(update: RunUpdate): void {
    if (update.state === "downloading") {
      useSession.setState({ download: update.loaded < update.total || !update.total ? update : undefined });
      return;
    }
    const news = { files, download: undefined, problem: undefined, unparsed: undefined };
    if (update.state === "problem") {
      forgetPresentation();
      useSession.setState({ ...news, running: false, problem: update.problem, findings: [], follow: undefined });
      return;
    }
    first ??= update.first;
    firstAt ??= performance.now();
    const { summary, outline, run } = update;
    const running = update.state === "running";
    const shown = useSession.getState();
    const findings = running ? shown.findings : summary.findings;
    const unparsed = unparsedIn(first);
    if (unparsed && shown.reconcile && !unparsedIn(shown.reconcile)) {
      useSession.setState({ ...news, unparsed, running, outline, findings });
      return;
    }
    const overdue = !shown.summary || performance.now() - firstAt > PATIENCE_MS;
    if (!running || (overdue && shown.selection.reconcile < summary.reconciles.length)) {
      void present({ ...news, running, outline, findings, run, summary, fetchReconcile });
    } else if (first && shown.selection.reconcile === 0) {
      useSession.setState({ ...news, reconcile: first, reconcileIndex: 0 });
    } else if (shown.download) useSession.setState({ download: undefined });
  }

  useSession.setState({ running: true });
  number = engine.run(files, {}, receive);
}

/** The whole trace of the run on screen. It can be large. */
export async function currentTrace(): Promise<Trace | undefined> {
  const { run } = useSession.getState();
  return run === undefined ? undefined : engine.trace(run);
}
