import { InputError } from "../kube/source.ts";
import { createLanguages } from "../languages/languages.ts";
import type { Host } from "../run/host.ts";
import { problemOf } from "../run/problem.ts";
import { run } from "../run.ts";
import type { FromWorker, Job, Question, Reply, ToWorker } from "./messages.ts";
import { remoteFunction } from "./remote-function.ts";

class Abandoned extends Error {}

/** Messages are heard only between tasks, so a long run gives way this often. */
const BREATH_MS = 15;

export interface Thread {
  post(message: FromWorker): void;
  nextTask(): Promise<void>;
  /** Awaited after a run's first reconcile. With few cores, the later ones would hold up its way to the screen. */
  letPagePaint?(): Promise<void>;
}

/** The inside of the evaluating worker. Returns the handler for its messages. */
export function serveJobs({ post, nextTask, letPagePaint }: Thread): (message: ToWorker) => void {
  const waiting = new Map<number, (reply: Reply) => void>();
  let questions = 0;
  let abandoned = false;
  let lastBreath = 0;

  function ask(question: Question): Promise<Reply> {
    return new Promise((resolve) => {
      waiting.set(++questions, resolve);
      post({ type: "question", id: questions, question });
    });
  }

  const languages = createLanguages(async (language) => {
    const reply = await ask({ about: "binary", language });
    if ("module" in reply) return reply.module;
    throw new InputError(`cannot load the ${language} evaluator: ${"error" in reply ? reply.error : "no answer"}`);
  });

  async function breathe(): Promise<void> {
    if (performance.now() - lastBreath > BREATH_MS) {
      await nextTask();
      lastBreath = performance.now();
    }
    if (abandoned) throw new Abandoned();
  }

  async function work(job: Job): Promise<void> {
    let breaths = 0;
    const host: Host = {
      languages,
      remote: new Map(job.remote?.map((name) => [name, remoteFunction(name, ask)])),
      onCall: (step) => post({ type: "call", step }),
      async giveWay() {
        if (breaths++ === 0) await letPagePaint?.();
        await breathe();
      },
    };
    if (job.task) {
      const { perform } = await import("./task.ts");
      post({ type: "result", result: await perform(job.task, job.files, host) });
      return;
    }
    const { findings, cuefnRender } = await run(job.files, host, job.overrides, {
      onLoaded: (settings, outline) => post({ type: "loaded", settings, outline }),
      onReconcile: (reconcile) => post({ type: "reconcile", reconcile }),
      onTraced: ({ reconciles: _, ...rest }, outline) => post({ type: "traced", rest, outline }),
    });
    post({ type: "probed", rest: { findings, ...(cuefnRender && { cuefnRender }) } });
  }

  return (message) => {
    if (message.type === "reply") {
      waiting.get(message.id)?.(message.reply);
      waiting.delete(message.id);
      return;
    }
    abandoned = message.type === "abandon";
    if (message.type !== "job") return;
    lastBreath = performance.now();
    work(message.job)
      .catch((error: unknown) => error instanceof Abandoned || post({ type: "problem", problem: problemOf(error) }))
      .finally(() => post({ type: "done" }));
  };
}
