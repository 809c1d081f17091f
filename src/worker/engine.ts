import type { Evaluated } from "../functions/definition.ts";
import type { Files } from "../kube/source.ts";
import type { Rendered } from "../run/render.ts";
import type { ScenarioOutline } from "../scenario/outline.ts";
import type { Overrides, Problem } from "../scenario/scenario.ts";
import type { CodeLanguage } from "../trace/notes.ts";
import type { TraceSummary } from "../trace/summary.ts";
import type { Reconcile, Trace } from "../trace/trace.ts";

export type { Evaluated, Rendered, ScenarioOutline };

/**
 * One run's news, in order: any number of `downloading`; then `problem`, or else `running` (first with the first
 * reconcile, which comes with it) until `finished`, and `finished` once more if findings that need a re-run were added.
 */
export type RunUpdate = { readonly run: number } & (
  | { readonly state: "downloading"; readonly language: CodeLanguage; readonly loaded: number; readonly total: number }
  | { readonly state: "problem"; readonly problem: Problem }
  | {
      readonly state: "running" | "finished";
      readonly summary: TraceSummary;
      readonly outline: ScenarioOutline;
      readonly first?: Reconcile;
    }
);

/** The page's handle on the workers. */
export interface Engine {
  /** Starts a run and returns its number. One runs at a time and only the newest waits; superseded runs go quiet. */
  run(files: Files, overrides: Overrides, onUpdate: (update: RunUpdate) => void): number;
  /** Ends the current run, which then finishes cut short. */
  stop(): void;
  /** The last few runs that had a reconcile are kept. Undefined for an older one. */
  reconcile(run: number, index: number): Promise<Reconcile | undefined>;
  /** A whole trace, for a download or a lesson's verdict. It can be large. */
  trace(run: number): Promise<Trace | undefined>;
  /** The `recorded/*.json` files that a link needs for the functions that this run called over gRPC. */
  recordings(run: number): Promise<Files>;
  /** What `fixpoint render -r -c` prints for these files, which is what a golden test holds. It takes its turn as a run. */
  render(files: Files): Promise<Rendered>;
}
