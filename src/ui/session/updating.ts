import type { Files } from "../../kube/source.ts";
import type { Run } from "../../run/state.ts";
import type { Example } from "../../scenario/examples.ts";
import { cannotRun, type ExampleResult, resultOfTrace } from "../../trace/example-result.ts";
import { isRepository } from "../rail/presence.ts";
import { useWorkspace } from "../workspace/store.ts";
import { useExamples } from "./examples.ts";
import { firstToOpen, listExamples, newOutcomes } from "./listing.ts";
import { runOnScreen, showProblem } from "./runs.ts";
import { startAfresh, useSession } from "./store.ts";
import { successorOf } from "./succession.ts";

/** The other examples wait for this long a pause in the typing. */
const PAUSE_MS = 400;

let newest: AbortController | undefined;
let outcomes = newOutcomes();
/** The id that the run on screen was asked for. Undefined lets the files choose. */
let asked: string | undefined;

export function forgetExamples(): void {
  outcomes = newOutcomes();
  asked = useWorkspace.getState().example;
  useExamples.setState(useExamples.getInitialState(), true);
}

/** For when the same files may give other results. */
export function forgetResults(): void {
  outcomes = newOutcomes();
}

export function isOtherExample(id: string | undefined): boolean {
  return id !== asked;
}

/** The editor follows: from XR to XR, and to the Composition when that is another. */
function fileToShow(from: Example | undefined, to: Example, file: string | undefined): string | undefined {
  if (from && file === from.xr) return to.xr;
  return from && from.composition === to.composition ? file : (to.composition ?? to.xr);
}

export function switchExample(id: string | undefined): void {
  const { list, open: from } = useExamples.getState();
  const open = list.find((example) => example.id === id);
  asked = id;
  useExamples.setState({ open });
  startAfresh({ reconcile: 0, view: useSession.getState().selection.view });
  if (open) useWorkspace.setState(({ file }) => ({ file: fileToShow(from, open, file) }));
}

/** Lists the examples and settles which is open. True if that is not the one that was asked for. */
async function relist(files: Files, signal: AbortSignal): Promise<boolean> {
  const found = await listExamples(files, signal);
  const { list: before, open: last } = useExamples.getState();
  const list = JSON.stringify(found) === JSON.stringify(before) ? before : found;
  useExamples.setState({ list });
  const kept = last ? successorOf(last, before, list, files) : list.find(({ id, xr }) => id === asked || xr === asked);
  const open = kept ?? (await firstToOpen(list, files, signal));
  useExamples.setState({ open });
  if (last && !kept && list.length > 0) startAfresh({ reconcile: 0 });
  if (open && useWorkspace.getState().file === undefined && isRepository(files.size, useExamples.getState()))
    useWorkspace.setState({ file: open.composition ?? open.xr });
  const id = list.length > 1 || asked !== undefined ? open?.id : undefined;
  if (id === asked) return false;
  asked = id;
  useWorkspace.getState().openExample(id);
  return true;
}

/** Undefined when playing the example to Ready could tell more. */
function finalResult(run: Run): ExampleResult | undefined {
  if (!("trace" in run)) return run.state === "problem" ? cannotRun(run.problem) : undefined;
  const result = resultOfTrace(run.trace);
  return result.status === "failed" || run.trace.providers || run.trace.world === "render" ? result : undefined;
}

async function runEverything(files: Files, signal: AbortSignal): Promise<void> {
  // After an edit the open example is known, so it runs before the others are even looked for.
  const known = useExamples.getState().open !== undefined;
  if (!known) await relist(files, signal);
  let run = await runOnScreen(files, asked, signal);
  if (known && (await relist(files, signal))) run = await runOnScreen(files, asked, signal);
  if (run.state === "problem") showProblem(run.problem, files);

  const { open, list } = useExamples.getState();
  if (list.length < 2) return;
  const result = finalResult(run);
  if (open && result) outcomes.report(open.id, result);
  if (known) await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  await outcomes.update(files, { id: open?.id, settled: result !== undefined }, signal);
}

/** Runs the open example, and then the others that need it, in place of whatever was under way. */
export function update(): void {
  newest?.abort();
  newest = new AbortController();
  const { signal } = newest;
  useSession.setState({ running: true });
  runEverything(useWorkspace.getState().files, signal).catch((error: unknown) => signal.aborted || reportError(error));
}
