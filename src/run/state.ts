import type { ScenarioOutline } from "../scenario/outline.ts";
import type { Problem } from "../scenario/scenario.ts";
import type { Step, Trace } from "../trace/trace.ts";

/** How far a run has come. The evaluator reports this, the workers carry it, and the screen shows it. */
export type Run = { readonly state: "starting" } | { readonly state: "problem"; readonly problem: Problem } | TracedRun;

/** A finished run may be reported again, with findings that took longer. */
export interface TracedRun {
  readonly state: "running" | "finished";
  /** While it runs, its list of reconciles grows in place, so copy the list to keep it. */
  readonly trace: Trace;
  readonly outline: ScenarioOutline;
  /** Those of the first reconcile, once its pipeline has run and until its writes are made. */
  readonly firstSteps?: readonly Step[];
}

/** What is left of a run that a limit, a crash or the user ended. */
export function cutShort(run: Run, limit: string): Run {
  if (run.state === "starting") return { state: "problem", problem: { message: `Stopped: ${limit}.`, cutShort: true } };
  if (run.state !== "running") return run;
  return { ...run, state: "finished", trace: { ...run.trace, cutShort: { limit } } };
}
