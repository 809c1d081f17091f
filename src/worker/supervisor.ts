import { LIMITS } from "../kube/limits.ts";
import type { Files } from "../kube/source.ts";
import type { Binary } from "../languages/evaluator.ts";
import { cutShort, type Run } from "../run/state.ts";
import type { Problem } from "../scenario/scenario.ts";
import { Deadlines } from "./deadlines.ts";
import type { FromWorker, Job, Question, RemoteAnswer, Reply, ToWorker } from "./messages.ts";
import type { Task, TaskResult } from "./task.ts";
import { filesToSend, RunReceiver } from "./wire.ts";

export interface WorkerHandle {
  post(message: ToWorker): void;
  terminate(): void;
}

/** What differs between a browser and Node. */
export interface Platform {
  spawn(onMessage: (message: FromWorker) => void, onCrash: (cause: string) => void): WorkerHandle;
  /** Keeps what it compiled, so that a replaced worker starts quickly. */
  compile(binary: Binary): Promise<WebAssembly.Module>;
  callRemote(name: string, request: Uint8Array<ArrayBuffer>): Promise<RemoteAnswer>;
}

export interface TimeLimits {
  readonly callSeconds: number;
  readonly runSeconds: number;
}

/** How long an abandoned job may hold up the next. Replacing the worker costs about a second, so it is not done at once. */
const GRACE_SECONDS = 3;

interface Running {
  run: Run;
  readonly onProgress?: (run: Run) => void;
  readonly resolve: (end: { run: Run; result?: TaskResult }) => void;
}

/** A worker, and what it has already been sent and has sent back. */
interface Link {
  readonly worker: WorkerHandle;
  readonly receiver: RunReceiver;
  files?: Files;
}

export type Performed<T extends Task> =
  { readonly result: Extract<TaskResult, Pick<T, "type">> } | { readonly problem: Problem };

function answers<T extends Task>(
  task: T,
  result: TaskResult | undefined,
): result is Extract<TaskResult, Pick<T, "type">> {
  return result?.type === task.type;
}

/** Runs jobs in a worker, one at a time. A thread inside WebAssembly hears nothing, so deadlines are kept from out here. */
export class Supervisor {
  readonly #platform: Platform;
  readonly #limits: TimeLimits;
  readonly #deadlines = new Deadlines();
  #link: Link | undefined;
  #running: Running | undefined;

  constructor(platform: Platform, limits: Partial<TimeLimits> = {}) {
    this.#platform = platform;
    this.#limits = {
      callSeconds: limits.callSeconds ?? LIMITS.callSeconds,
      runSeconds: limits.runSeconds ?? LIMITS.runSeconds,
    };
  }

  /** Starts the worker, so that its code loads while the caller is still reading files. */
  start(): void {
    this.#linked();
  }

  /** Resolves when the job is over, however it ends. Wait for that before starting another. */
  async run(job: Omit<Job, "task">, onProgress?: (run: Run) => void): Promise<Run> {
    return (await this.#begin(job, onProgress)).run;
  }

  async perform<T extends Task>(task: T, job: Omit<Job, "task">): Promise<Performed<T>> {
    const { run, result } = await this.#begin({ ...job, task });
    if (answers(task, result)) return { result };
    return { problem: run.state === "problem" ? run.problem : { message: "The worker gave no result." } };
  }

  /** Asks the job to end after its current reconcile, because nobody wants its result any more. */
  abandon(): void {
    if (!this.#running) return;
    this.#link?.worker.post({ type: "abandon" });
    this.#deadlines.set("grace", GRACE_SECONDS, () => this.terminate("a newer run took its place"));
  }

  /** Ends the worker. A running job keeps its trace so far, cut short by this cause. */
  terminate(cause: string): void {
    this.#link?.worker.terminate();
    this.#link = undefined;
    if (this.#running) this.#update(cutShort(this.#running.run, cause));
    this.#finish();
  }

  #linked(): Link {
    if (this.#link) return this.#link;
    const link: Link = {
      receiver: new RunReceiver(),
      worker: this.#platform.spawn(
        (message) => this.#link === link && this.#receive(link, message),
        (cause) => this.#link === link && this.terminate(`the worker crashed: ${cause}`),
      ),
    };
    this.#link = link;
    return link;
  }

  #begin({ files, ...job }: Job, onProgress?: (run: Run) => void): Promise<{ run: Run; result?: TaskResult }> {
    return new Promise((resolve) => {
      this.#running = { run: { state: "starting" }, onProgress, resolve };
      const { runSeconds } = this.#limits;
      this.#deadlines.set("run", runSeconds, () =>
        this.terminate(`the run took longer than its limit of ${runSeconds} s`),
      );
      const link = this.#linked();
      link.receiver.nextJob();
      link.worker.post({ type: "job", job, files: filesToSend(files, link.files) });
      link.files = new Map(files);
    });
  }

  #receive({ worker, receiver }: Link, message: FromWorker): void {
    if (message.type === "question") {
      void this.#answer(message.question).then((reply) => worker.post({ type: "reply", id: message.id, reply }));
    } else if (message.type === "call") this.#watchCall(message.step);
    else if (message.type === "done") this.#finish(message.result);
    else {
      this.#deadlines.clear("call");
      this.#update(receiver.receive(message));
    }
  }

  /** A call's deadline runs until the next news. A message for its end would wake this thread twice as often. */
  #watchCall(step: string): void {
    const { callSeconds } = this.#limits;
    const expire = (): void =>
      this.terminate(`step "${step}" ran longer than the limit of ${callSeconds} s for one function call`);
    this.#deadlines.set("call", callSeconds, expire);
  }

  async #answer(question: Question): Promise<Reply> {
    try {
      if (question.about === "remote") return await this.#platform.callRemote(question.name, question.request);
      return { module: await this.#deadlines.hold(this.#platform.compile(question.binary)) };
    } catch (error) {
      return { error: error instanceof Error ? error.message : String(error) };
    }
  }

  #update(run: Run): void {
    if (!this.#running || this.#running.run === run) return;
    this.#running.run = run;
    this.#running.onProgress?.(run);
  }

  #finish(result?: TaskResult): void {
    const running = this.#running;
    this.#running = undefined;
    this.#deadlines.clearAll();
    running?.resolve({ run: running.run, result });
  }
}
