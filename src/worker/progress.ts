import type { Problem } from "../scenario/scenario.ts";
import type { Reconcile, Trace } from "../trace/trace.ts";
import type { ScenarioOutline } from "./engine.ts";
import type { FromWorker } from "./messages.ts";
import type { TaskResult } from "./task.ts";

/** How far a job has come. */
export type Progress =
  | { readonly state: "starting" }
  | { readonly state: "problem"; readonly problem: Problem }
  | { readonly state: "stopped"; readonly limit: string }
  | { readonly state: "result"; readonly result: TaskResult }
  | {
      readonly state: "running" | "finished";
      /** While it runs, its list of reconciles grows in place. */
      readonly trace: Trace & { readonly reconciles: Reconcile[] };
      readonly outline: ScenarioOutline;
    };

export function advance(
  progress: Progress,
  message: Exclude<FromWorker, { type: "question" | "call" | "done" }>,
): Progress {
  if (message.type === "problem") return { state: "problem", problem: message.problem };
  if (message.type === "result") return { state: "result", result: message.result };
  if (message.type === "loaded") {
    return {
      state: "running",
      trace: { version: 1, ...message.settings, reconciles: [], findings: [] },
      outline: message.outline,
    };
  }
  if (!("trace" in progress)) return progress;
  switch (message.type) {
    case "reconcile":
      progress.trace.reconciles.push(message.reconcile);
      return { ...progress };
    case "traced":
      return { state: "finished", trace: { ...progress.trace, ...message.rest }, outline: message.outline };
    case "probed":
      if (!message.rest.cuefnRender && message.rest.findings.length === progress.trace.findings.length) return progress;
      return { ...progress, trace: { ...progress.trace, ...message.rest } };
  }
}

export function cutShort(progress: Progress, limit: string): Progress {
  if (progress.state === "starting") return { state: "stopped", limit };
  if (progress.state !== "running") return progress;
  return { ...progress, state: "finished", trace: { ...progress.trace, cutShort: { limit } } };
}
