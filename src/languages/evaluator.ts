const LANGUAGES = ["cue", "hcl", "template"] as const;
export type Language = (typeof LANGUAGES)[number];

/** The two halves of Kubernetes' API server. */
export const API_SERVER_BINARIES = ["custom-resources", "built-in-kinds"] as const;
export type ApiServerBinary = (typeof API_SERVER_BINARIES)[number];

export const BINARIES = [...LANGUAGES, "cel", ...API_SERVER_BINARIES] as const;
export type Binary = (typeof BINARIES)[number];

/** A running binary. Whatever Go keeps between calls dies with it, so key any handle to that by the evaluator. */
export interface Evaluator {
  /**
   * Calls one of the operations that the binary gave to `bridge.Serve`. Argument and result travel as JSON, and both
   * ends are ours, so the result is not checked. Throws an `Error` when the operation fails or panics, and an
   * `EvaluatorCrash` when the binary dies.
   */
  call<Result>(operation: string, argument: unknown): Result;
  /** Sets what Go's `time.Now` reads, and restarts the sequence that `crypto/rand` gives. */
  setMoment(moment: { readonly now: number; readonly seed: number }): void;
}

export interface Languages {
  /** The same evaluator each time, until it crashes. Ask again for every function call. */
  load(binary: Binary | "kcl"): Promise<Evaluator>;
  /** The evaluator, if it is running already. */
  loaded(binary: Binary): Evaluator | undefined;
}

/** The binary ran out of memory or stack. Functions let this through, and the run is cut short with its message. */
export class EvaluatorCrash extends Error {}
