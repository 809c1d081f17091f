import type { Evaluated } from "../functions/definition.ts";
import type { JsonObject } from "../kube/json.ts";
import type { Files } from "../kube/source.ts";
import type { Overrides, Problem, RoleGiven } from "../scenario/scenario.ts";
import type { CodeLanguage } from "../trace/notes.ts";
import type { TraceSummary } from "../trace/summary.ts";
import type { Reconcile, Trace } from "../trace/trace.ts";

export type { Evaluated };

/** The standard output of `crossplane render`, or why it fails. */
export type Rendered = { readonly output: string } | { readonly failure: string };

/** What the page learns about a scenario that loaded. */
export interface ScenarioOutline {
  readonly roles: readonly RoleGiven[];
  /** The files that the run read, which are those that a link must carry. */
  readonly filesRead: readonly string[];
  /** The scenario's XRDs, or the one that its CUE module declares. */
  readonly xrds: readonly JsonObject[];
}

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
