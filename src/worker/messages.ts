import type { Files } from "../kube/source.ts";
import type { Language } from "../languages/evaluator.ts";
import type { Overrides, Problem } from "../scenario/scenario.ts";
import type { Reconcile, Trace } from "../trace/trace.ts";
import type { ScenarioOutline } from "./engine.ts";
import type { Task, TaskResult } from "./task.ts";

/** Work for the evaluating worker: a trace, unless it names another task. */
export interface Job {
  readonly files: Files;
  readonly overrides?: Overrides;
  /** The `functionRef` names that the supervisor can call over gRPC. */
  readonly remote?: readonly string[];
  readonly task?: Task;
}

/** An encoded RunFunctionResponse, or gRPC's account of a failed call. */
export type RemoteAnswer = { readonly response: Uint8Array<ArrayBuffer> } | { readonly error: string };

export type Question =
  | { readonly about: "binary"; readonly language: Language }
  | { readonly about: "remote"; readonly name: string; readonly request: Uint8Array<ArrayBuffer> };

export type Reply = { readonly module: WebAssembly.Module } | RemoteAnswer;

export type ToWorker =
  | { readonly type: "job"; readonly job: Job }
  | { readonly type: "abandon" }
  | { readonly type: "reply"; readonly id: number; readonly reply: Reply };

export type FromWorker =
  | { readonly type: "question"; readonly id: number; readonly question: Question }
  | {
      readonly type: "loaded";
      readonly settings: Pick<Trace, "crossplane" | "world">;
      readonly outline: ScenarioOutline;
    }
  | { readonly type: "call"; readonly step: string }
  | { readonly type: "reconcile"; readonly reconcile: Reconcile }
  | { readonly type: "traced"; readonly rest: Omit<Trace, "reconciles">; readonly outline: ScenarioOutline }
  | { readonly type: "probed"; readonly rest: Pick<Trace, "findings" | "cuefnRender"> }
  | { readonly type: "result"; readonly result: TaskResult }
  | { readonly type: "problem"; readonly problem: Problem }
  | { readonly type: "done" };
