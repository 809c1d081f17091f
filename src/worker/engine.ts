import type { Evaluated } from "../functions/definition.ts";
import type { Files } from "../kube/source.ts";
import { cutShort, type Run } from "../run/state.ts";
import type { Overrides } from "../scenario/scenario.ts";
import type { Job } from "./messages.ts";
import type { Performed, Supervisor } from "./supervisor.ts";
import type { Task } from "./task.ts";

export type { Evaluated };

const STOPPED = "you pressed Stop";

/** What a job may call. It is read when the job is asked for, which is when its files are those on screen. */
type Reach = Pick<Job, "remote" | "kclWithheld">;

/**
 * One worker's jobs, in the order they were asked for. A job whose signal aborts is skipped or abandoned, reports
 * nothing more, and rejects with the signal's reason.
 */
export class Engine {
  readonly #supervisor: Supervisor;
  readonly #reach: () => Reach;
  #turn: Promise<unknown> = Promise.resolve();
  #stops = 0;

  constructor(supervisor: Supervisor, reach: () => Reach = () => ({})) {
    this.#supervisor = supervisor;
    this.#reach = reach;
  }

  run(files: Files, overrides: Overrides, signal?: AbortSignal, onProgress?: (run: Run) => void): Promise<Run> {
    const job = { files, overrides, ...this.#reach() };
    const stops = this.#stops;
    return this.#inTurn(signal, async () =>
      this.#stops > stops
        ? cutShort({ state: "starting" }, STOPPED)
        : this.#supervisor.run(job, (run) => signal?.aborted || onProgress?.(run)),
    );
  }

  perform<T extends Task>(task: T, files: Files, signal?: AbortSignal): Promise<Performed<T>> {
    const job = { files, ...this.#reach() };
    return this.#inTurn(signal, () => this.#supervisor.perform(task, job));
  }

  /** Ends the current job, and the runs that wait for it. They finish cut short. */
  stop(): void {
    this.#stops++;
    this.#supervisor.terminate(STOPPED);
  }

  #inTurn<T>(signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T> {
    const abandon = (): void => this.#supervisor.abandon();
    const outcome = this.#turn.then(async () => {
      signal?.throwIfAborted();
      signal?.addEventListener("abort", abandon);
      const result = await work();
      signal?.removeEventListener("abort", abandon);
      signal?.throwIfAborted();
      return result;
    });
    const forget = (): void => {};
    this.#turn = outcome.then(forget, forget);
    return outcome;
  }
}
