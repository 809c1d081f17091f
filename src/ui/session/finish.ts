import type { Files } from "../../kube/source.ts";
import type { Overrides } from "../../scenario/scenario.ts";
import type { TraceSummary } from "../../trace/summary.ts";
import type { Engine } from "../../worker/engine.ts";
import { place } from "../wording.ts";
import { type Fetcher, remembering } from "./reconciles.ts";

export interface FinishedRun {
  readonly summary: TraceSummary;
  readonly fetchReconcile: Fetcher;
}

/** Runs files to their end, off screen. It never settles if another run on the same engine takes its place. */
export function finish(engine: Engine, files: Files, overrides: Overrides): Promise<FinishedRun> {
  return new Promise((resolve, reject) => {
    engine.run(files, overrides, (update) => {
      if (update.state === "problem") {
        const { range, message } = update.problem;
        reject(new Error(range ? `${place(range)}: ${message}` : message));
      } else if (update.state === "finished") {
        resolve({
          summary: update.summary,
          fetchReconcile: remembering((index) => engine.reconcile(update.run, index)),
        });
      }
    });
  });
}
