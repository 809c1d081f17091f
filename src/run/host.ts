import type { KclRecorder } from "../functions/kcl/recorder.ts";
import type { Languages } from "../languages/evaluator.ts";
import type { RunFunction } from "../protocol/function.ts";
import type { Notes } from "../trace/notes.ts";

/** What a run needs from outside. Given the same answers, the same files give the same trace. */
export interface Host {
  readonly languages: Languages;
  /** Functions reached over gRPC, by `functionRef` name. */
  readonly remote?: ReadonlyMap<string, RunFunction<Notes>>;
  /** Hears what the KCL engine gives, in a run that is made for a link. */
  readonly kclRecorder?: KclRecorder;
  /** A KCL recording that was made for other files is an error, and does not stand in. */
  readonly refusesStaleKcl?: true;
  /** Nobody will draw the run, so no step is run again to find out what its guards waited for. */
  readonly drawsNoGraph?: true;
  /** Hears a step's name before each function call. */
  onCall?(step: string): void;
  /** Called between reconciles, and before each re-run for a finding. May throw to abandon the run. */
  giveWay?(): Promise<void>;
}
