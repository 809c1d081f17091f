import type { JsonObject } from "../kube/json.ts";
import type { RunFunction } from "../protocol/function.ts";
import type { RunFunctionResponse } from "../protocol/messages.ts";
import type { Notes } from "../trace/notes.ts";
import type { Step } from "../trace/trace.ts";
import type { Client } from "./client.ts";
import type { Profile } from "./profile.ts";
import type { Requirement } from "./reference.ts";

export interface Answered {
  readonly response: RunFunctionResponse;
  readonly notes?: Notes;
}

export interface ResponseCache {
  get(name: string, tag: string): Answered | undefined;
  put(name: string, tag: string, answered: Answered): void;
}

export interface StepFunction {
  readonly builtIn?: string;
  readonly run: RunFunction<Notes>;
  /** What the world's way of calling puts in front of a failed call. */
  readonly errorContext?: string;
}

export interface Revision {
  readonly composition: string;
  readonly spec: JsonObject;
}

/** What a world gives each of Crossplane's controllers. */
export interface Environment {
  readonly profile: Profile;
  readonly client: Client;
  /** Seconds on the simulated clock. */
  now(): number;
}

/** What it takes to run a pipeline, an XR's or an Operation's. */
export interface Runner extends Environment {
  /** The pipeline's first context. */
  readonly context: JsonObject;
  /** 32 bits from the run's fixed seed. */
  random(): number;
  /** Throws a `Failure` for a function that is not installed. */
  functionFor(composition: string, step: JsonObject): StepFunction;
  /** Reads what a function asks for, where that is not `client`. */
  readonly requirementsClient?: Client;
  readonly cache?: ResponseCache;
  /** Hears of a pipeline that ran to its end, before anything is written. */
  onPipeline?(steps: readonly Step[]): void | Promise<void>;
  /** What a step required in the last reconcile that succeeded. */
  requiredBefore?(step: string): readonly Requirement[];
}
