import { LIMITS } from "../kube/limits.ts";
import type { Language } from "../languages/evaluator.ts";
import { Deadlines } from "./deadlines.ts";
import type { FromWorker, Job, Question, RemoteAnswer, Reply, ToWorker } from "./messages.ts";
import { advance, cutShort, type Progress } from "./progress.ts";

export interface WorkerHandle {
  post(message: ToWorker): void;
  terminate(): void;
}

/** What differs between a browser and Node. */
export interface Platform {
  spawn(onMessage: (message: FromWorker) => void, onCrash: (cause: string) => void): WorkerHandle;
  /** Keeps what it compiled, so that a replaced worker starts quickly. */
  compile(language: Language): Promise<WebAssembly.Module>;
  callRemote(name: string, request: Uint8Array<ArrayBuffer>): Promise<RemoteAnswer>;
}

export interface TimeLimits {
  readonly callSeconds: number;
  readonly runSeconds: number;
}

/** How long an abandoned job may hold up the next. Replacing the worker costs about a second, so it is not done at once. */
const GRACE_SECONDS = 3;

interface Running {
  progress: Progress;
  readonly onProgress?: (progress: Progress) => void;
  readonly resolve: (progress: Progress) => void;
}

/** Runs jobs in a worker, one at a time. A thread inside WebAssembly hears nothing, so deadlines are kept from out here. */
export class Supervisor {
  readonly #platform: Platform;
  readonly #limits: TimeLimits;
  readonly #deadlines = new Deadlines();
  #worker: WorkerHandle | undefined;
  #running: Running | undefined;

  constructor(platform: Platform, limits: Partial<TimeLimits> = {}) {
    this.#platform = platform;
    this.#limits = {
      callSeconds: limits.callSeconds ?? LIMITS.callSeconds,
      runSeconds: limits.runSeconds ?? LIMITS.runSeconds,
    };
  }

  /** Starts the worker, so that its code loads while the caller is still reading files. */
  start(): WorkerHandle {
    if (this.#worker) return this.#worker;
    const worker = this.#platform.spawn(
      (message) => this.#worker === worker && this.#receive(worker, message),
      (cause) => this.#worker === worker && this.terminate(`the worker crashed: ${cause}`),
    );
    this.#worker = worker;
    return worker;
  }

  /** Resolves when the job is over, however it ends. Wait for that before running another. */
  run(job: Job, onProgress?: (progress: Progress) => void): Promise<Progress> {
    return new Promise((resolve) => {
      this.#running = { progress: { state: "starting" }, onProgress, resolve };
      const { runSeconds } = this.#limits;
      this.#deadlines.set("run", runSeconds, () =>
        this.terminate(`the run took longer than its limit of ${runSeconds} s`),
      );
      this.start().post({ type: "job", job });
    });
  }

  /** Asks the job to end after its current reconcile, because nobody wants its result any more. */
  abandon(): void {
    if (!this.#running) return;
    this.#worker?.post({ type: "abandon" });
    this.#deadlines.set("grace", GRACE_SECONDS, () => this.terminate("a newer run took its place"));
  }

  /** Ends the worker. A running job keeps its trace so far, cut short by this cause. */
  terminate(cause: string): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    if (this.#running) this.#update(cutShort(this.#running.progress, cause));
    this.#finish();
  }

  #receive(worker: WorkerHandle, message: FromWorker): void {
    if (message.type === "question") {
      void this.#answer(message.question).then((reply) => worker.post({ type: "reply", id: message.id, reply }));
    } else if (message.type === "call") this.#watchCall(message.step);
    else if (message.type === "done") this.#finish();
    else if (this.#running) {
      this.#deadlines.clear("call");
      this.#update(advance(this.#running.progress, message));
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
      return { module: await this.#deadlines.hold(this.#platform.compile(question.language)) };
    } catch (error) {
      return { error: error instanceof Error ? error.message : String(error) };
    }
  }

  #update(progress: Progress): void {
    if (!this.#running || this.#running.progress === progress) return;
    this.#running.progress = progress;
    this.#running.onProgress?.(progress);
  }

  #finish(): void {
    const running = this.#running;
    this.#running = undefined;
    this.#deadlines.clearAll();
    running?.resolve(running.progress);
  }
}
