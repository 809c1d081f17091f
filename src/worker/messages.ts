import type { Evaluated } from "../functions/definition.ts";
import type { Files } from "../kube/source.ts";
import type { Binary } from "../languages/evaluator.ts";
import type { Overrides } from "../scenario/scenario.ts";
import type { Task, TaskResult } from "./task.ts";
import type { SentFiles, SentRun } from "./wire.ts";

/** Work for the evaluating worker: a trace, unless it names another task. */
export interface Job {
  readonly files: Files;
  readonly overrides?: Overrides;
  /** The `functionRef` names that the supervisor can call over gRPC. */
  readonly remote?: readonly string[];
  /** Set when KCL may not run: one sentence on how to run it. */
  readonly kclWithheld?: string;
  readonly task?: Task;
}

/** An encoded RunFunctionResponse, or gRPC's account of a failed call. */
export type RemoteAnswer = { readonly response: Uint8Array<ArrayBuffer> } | { readonly error: string };

export type Question =
  | { readonly about: "binary"; readonly binary: Binary }
  | { readonly about: "remote"; readonly name: string; readonly request: Uint8Array<ArrayBuffer> };

export type Reply = { readonly module: WebAssembly.Module } | RemoteAnswer;

export type ToWorker =
  | { readonly type: "job"; readonly job: Omit<Job, "files">; readonly files: SentFiles }
  | { readonly type: "abandon" }
  | { readonly type: "reply"; readonly id: number; readonly reply: Reply };

export type FromWorker =
  | { readonly type: "question"; readonly id: number; readonly question: Question }
  | { readonly type: "call"; readonly step: string }
  | ({ readonly type: "run" } & SentRun)
  | { readonly type: "done"; readonly result?: TaskResult };

/** `evaluating` starts the deadline, so that the time of a download does not count. */
export type FromAssist = { readonly type: "evaluating" } | { readonly type: "reply"; readonly reply: Evaluated };
