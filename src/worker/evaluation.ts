import { type Files, InputError } from "../kube/source.ts";
import { createLanguages } from "../languages/languages.ts";
import { type CallNative, withoutKcl } from "../languages/native.ts";
import type { Host } from "../run/host.ts";
import { problemOf } from "../run/problem.ts";
import type { Run } from "../run/state.ts";
import type { FromWorker, Job, Question, Reply, ToWorker } from "./messages.ts";
import { remoteFunction } from "./remote-function.ts";
import type { TaskResult } from "./task.ts";
import { filesReceived, RunSender } from "./wire.ts";

class Abandoned extends Error {}

/** Messages are heard only between tasks, so a long run gives way this often. */
const YIELD_MS = 15;

export interface Thread {
  post(message: FromWorker): void;
  nextTask(): Promise<void>;
  readonly callKcl: CallNative;
  /** Awaited after a run's first reconcile. With few cores, the later ones would hold up its way to the screen. */
  letPagePaint?(): Promise<void>;
}

/** The inside of the evaluating worker. Returns the handler for its messages. */
export function serveJobs({ post, nextTask, callKcl, letPagePaint }: Thread): (message: ToWorker) => void {
  const waiting = new Map<number, (reply: Reply) => void>();
  let questions = 0;
  let abandoned = false;
  let lastYield = 0;
  let files: Files | undefined;
  const sender = new RunSender();
  const report = (run: Run): void => post({ type: "run", ...sender.send(run) });

  function ask(question: Question): Promise<Reply> {
    return new Promise((resolve) => {
      waiting.set(++questions, resolve);
      post({ type: "question", id: questions, question });
    });
  }

  const languages = createLanguages(async (binary) => {
    const reply = await ask({ about: "binary", binary });
    if ("module" in reply) return reply.module;
    throw new InputError(`cannot load the ${binary} evaluator: ${"error" in reply ? reply.error : "no answer"}`);
  }, callKcl);

  async function hearMessages(): Promise<void> {
    if (performance.now() - lastYield > YIELD_MS) {
      await nextTask();
      lastYield = performance.now();
    }
    if (abandoned) throw new Abandoned();
  }

  async function work(job: Job): Promise<TaskResult | undefined> {
    let pauses = 0;
    const host: Host = {
      languages: withoutKcl(languages, job.kclWithheld),
      remote: new Map(job.remote?.map((name) => [name, remoteFunction(name, ask)])),
      onCall: (step) => post({ type: "call", step }),
      async giveWay() {
        if (pauses++ === 0) await letPagePaint?.();
        await hearMessages();
      },
    };
    if (job.task) return (await import("./task.ts")).perform(job.task, job.files, host);
    await (await import("../run.ts")).run(job.files, host, job.overrides, report);
    return undefined;
  }

  return (message) => {
    if (message.type === "reply") {
      waiting.get(message.id)?.(message.reply);
      waiting.delete(message.id);
      return;
    }
    abandoned = message.type === "abandon";
    if (message.type !== "job") return;
    lastYield = performance.now();
    files = filesReceived(message.files, files);
    sender.nextJob();
    work({ ...message.job, files }).then(
      (result) => post({ type: "done", result }),
      (error: unknown) => {
        if (!(error instanceof Abandoned)) report({ state: "problem", problem: problemOf(error) });
        post({ type: "done" });
      },
    );
  };
}
