import type { Files } from "../kube/source.ts";
import type { Overrides } from "../scenario/scenario.ts";
import { summarize } from "../trace/summarize.ts";
import type { Trace } from "../trace/trace.ts";
import type { Rendered, RunUpdate } from "./engine.ts";
import type { Job } from "./messages.ts";
import type { Progress } from "./progress.ts";
import type { Supervisor } from "./supervisor.ts";

/** The page shows the last good trace under an error, and may still be reading the one before. */
const TRACES_KEPT = 3;
/** After a run's first reconcile, the page hears of later ones this often. */
const UPDATE_MS = 250;

/** The page's runs: one at a time, with only the newest waiting. It keeps the traces, so that the page need not. */
export class RunQueue {
  readonly #supervisor: Supervisor;
  readonly #post: (update: RunUpdate) => void;
  readonly #traces = new Map<number, Trace>();
  #turn: Promise<unknown> = Promise.resolve();
  #running: number | undefined;
  newest = 0;
  remote: readonly string[] = [];

  constructor(supervisor: Supervisor, post: (update: RunUpdate) => void) {
    this.#supervisor = supervisor;
    this.#post = post;
  }

  run(run: number, files: Files, overrides: Overrides): void {
    if (this.#running === this.newest) this.#supervisor.abandon();
    this.newest = run;
    void this.#inTurn(async () => {
      if (run !== this.newest) return;
      this.#running = run;
      await this.#supervisor.run({ files, overrides, remote: this.remote }, this.#reporter(run));
      this.#running = undefined;
    });
  }

  async render(files: Files): Promise<Rendered> {
    const options = { results: true, context: true, fullXr: false };
    const job: Job = { files, remote: this.remote, task: { type: "render", options } };
    const progress = await this.#inTurn(() => this.#supervisor.run(job));
    if (progress.state === "result" && progress.result.type === "render") return progress.result.rendered;
    return { failure: progress.state === "problem" ? progress.problem.message : "the run was cut short" };
  }

  trace(run: number): Trace | undefined {
    return this.#traces.get(run);
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#turn.then(work);
    this.#turn = result;
    return result;
  }

  #reporter(run: number): (progress: Progress) => void {
    let lastUpdate: number | undefined;
    return (progress) => {
      if (run !== this.newest) return;
      if (progress.state === "problem") this.#post({ run, state: "problem", problem: progress.problem });
      if (progress.state === "stopped")
        this.#post({ run, state: "problem", problem: { message: `Stopped: ${progress.limit}.` } });
      if (!("trace" in progress)) return;
      const { state, trace, outline } = progress;
      const [first] = trace.reconciles;
      if (first) this.#keep(run, trace);
      const due = lastUpdate === undefined ? first !== undefined : performance.now() - lastUpdate > UPDATE_MS;
      if (state === "running" && !due) return;
      this.#post({
        run,
        state,
        summary: summarize(trace),
        outline,
        first: lastUpdate === undefined ? first : undefined,
      });
      lastUpdate = performance.now();
    };
  }

  #keep(run: number, trace: Trace): void {
    this.#traces.set(run, trace);
    for (const old of [...this.#traces.keys()].slice(0, -TRACES_KEPT)) this.#traces.delete(old);
  }
}
