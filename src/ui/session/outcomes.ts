import type { Files } from "../../kube/source.ts";
import type { ExampleResult } from "../../trace/example-result.ts";

export interface Evaluator {
  /** The paths that each example can read, by its id. */
  paths(files: Files, signal: AbortSignal): Promise<ReadonlyMap<string, readonly string[] | "all">>;
  result(files: Files, id: string, signal: AbortSignal): Promise<ExampleResult>;
}

export interface Listener {
  onOutdated(ids: readonly string[]): void;
  onResult(id: string, result: ExampleResult): void;
}

/** Keeps the results of a repository's examples up to date, by running only those whose files have changed. */
export class Outcomes {
  readonly #evaluator: Evaluator;
  readonly #listener: Listener;
  readonly #ranWith = new Map<string, Files>();

  constructor(evaluator: Evaluator, listener: Listener) {
    this.#evaluator = evaluator;
    this.#listener = listener;
  }

  /** Takes a result from the run on screen. */
  report(id: string, result: ExampleResult): void {
    this.#ranWith.delete(id);
    this.#listener.onResult(id, result);
  }

  /**
   * The open example goes first, unless its own run has already given its result. What an aborted update finished is
   * kept.
   */
  async update(files: Files, open: { id?: string; settled: boolean }, signal: AbortSignal): Promise<void> {
    const paths = await this.#evaluator.paths(files, signal);
    for (const id of this.#ranWith.keys()) if (!paths.has(id)) this.#ranWith.delete(id);
    const outdated = new Map<string, Files>();
    for (const [id, own] of paths) {
      const before = this.#ranWith.get(id);
      const read = own === "all" ? files : new Map(own.map((path) => [path, files.get(path) ?? ""]));
      if (before?.size === read.size && [...read].every(([path, text]) => before.get(path) === text)) continue;
      // Its result is about to be replaced, so an edit that is undone must run it again.
      this.#ranWith.delete(id);
      if (id !== open.id || !open.settled) outdated.set(id, read);
    }
    this.#listener.onOutdated([...outdated.keys()]);
    for (const [id, read] of [...outdated].sort(([a], [b]) => Number(b === open.id) - Number(a === open.id))) {
      this.#listener.onResult(id, await this.#evaluator.result(files, id, signal));
      this.#ranWith.set(id, read);
    }
  }
}
