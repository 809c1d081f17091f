import { BUILT_INS } from "../functions/registry.ts";
import type { Files } from "../kube/source.ts";
import { ScenarioError } from "../run/problem.ts";
import type { Rendered, RenderOptions } from "../run/render.ts";
import type { Overrides } from "../scenario/scenario.ts";
import type { Trace } from "../trace/trace.ts";
import { nodePlatform } from "../worker/node-platform.ts";
import { type Platform, Supervisor, type TimeLimits } from "../worker/supervisor.ts";
import type { Task, TaskResult } from "../worker/task.ts";
import { favourQuickStart } from "./compiler-flags.ts";
import type { Addresses } from "./grpc/addresses.ts";
import { BUNDLE } from "./installation.ts";
import { kclWithheld } from "./kcl-consent.ts";

export interface EvaluationOptions extends Partial<TimeLimits> {
  /** Leave V8's flags alone, since the process is somebody else's. */
  readonly embedded?: true;
  /** The process ends after one reconcile. */
  readonly brief?: boolean;
}

/** Runs jobs in a worker thread. Close it when done, or the process stays alive. */
export class Evaluation {
  readonly #supervisor: Supervisor;
  readonly #compile: Platform["compile"];
  #addresses: Addresses = new Map();

  constructor({ embedded, brief = false, ...limits }: EvaluationOptions) {
    const platform = nodePlatform(BUNDLE, async (name, request) =>
      (await import("./grpc/call.ts")).callFunction(name, this.#addresses, request),
    );
    this.#compile = (language) => {
      if (!embedded) favourQuickStart(brief);
      return platform.compile(language);
    };
    this.#supervisor = new Supervisor({ ...platform, compile: this.#compile }, limits);
    this.#supervisor.start();
  }

  /** Compiles the binaries that a pipeline's text seems to need, while the worker is still loading its code. */
  expect(pipeline: string): void {
    for (const { inputGroups, language } of BUILT_INS) {
      // A failure shows when a step needs that binary.
      if (language?.binary && inputGroups.some((group) => pipeline.includes(group)))
        this.#compile(language.binary).catch(() => {});
    }
  }

  /** Throws a `ScenarioError` when the scenario cannot be loaded. */
  async trace(files: Files, overrides: Overrides, addresses: Addresses): Promise<Trace> {
    this.#addresses = addresses;
    const run = await this.#supervisor.run({
      files,
      overrides,
      remote: [...addresses.keys()],
      kclWithheld: kclWithheld(),
    });
    if ("trace" in run) return run.trace;
    throw new ScenarioError(run.state === "problem" ? run.problem : { message: "the worker gave no trace" });
  }

  async render(files: Files, addresses: Addresses, options: RenderOptions): Promise<Rendered> {
    return (await this.perform({ type: "render", options }, files, addresses)).rendered;
  }

  /** Throws a `ScenarioError` when the files cannot be loaded, or the task is cut short. */
  async perform<T extends Task>(
    task: T,
    files: Files,
    addresses: Addresses,
  ): Promise<Extract<TaskResult, Pick<T, "type">>> {
    this.#addresses = addresses;
    const performed = await this.#supervisor.perform(task, {
      files,
      remote: [...addresses.keys()],
      kclWithheld: kclWithheld(),
    });
    if ("result" in performed) return performed.result;
    throw new ScenarioError(performed.problem);
  }

  close(): void {
    this.#supervisor.terminate("the command ended");
  }
}

export async function withEvaluation<T>(
  work: (evaluation: Evaluation) => Promise<T>,
  options: EvaluationOptions = {},
): Promise<T> {
  const evaluation = new Evaluation(options);
  try {
    return await work(evaluation);
  } finally {
    evaluation.close();
  }
}
