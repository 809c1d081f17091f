import type { JsonObject } from "../kube/json.ts";
import type { ApiServerBinary, Evaluator } from "../languages/evaluator.ts";
import type { RunFunction } from "../protocol/function.ts";
import type { Scenario } from "../scenario/scenario.ts";
import type { Notes } from "../trace/notes.ts";
import type { Reconcile, Step, Surroundings } from "../trace/trace.ts";

/** Other files, which are applied to the cluster once it is at rest. */
export interface Update extends Pick<WorldHost, "functionFor"> {
  readonly scenario: Scenario;
}

export interface WorldHost {
  /** For a review, which wants what the cluster comes to in the end, when even its timers change nothing. */
  readonly toRest?: { readonly update?: Update };
  /** The function behind a step, given as it stands in the `spec.pipeline` of the named Composition. */
  functionFor(composition: string, step: JsonObject): { readonly builtIn?: string; readonly run: RunFunction<Notes> };
  /** Half of Kubernetes' own code. If it is not running yet the world carries on without it, and is played again. */
  apiServerBinary(binary: ApiServerBinary): Evaluator | undefined;
  /** Hears the steps of the first reconcile before its writes, which take far longer. */
  readonly onFirstPipeline?: (steps: readonly Step[]) => void | Promise<void>;
  /** Hears each reconcile as it finishes. The world waits for it, and lets through whatever it throws. */
  onReconcile(reconcile: Reconcile): void | Promise<void>;
}

/** Plays a scenario out. Throws an `InputError` for one that it cannot play, such as an event with an unknown target. */
export type RunWorld = (scenario: Scenario, host: WorldHost) => Promise<Surroundings>;
