import type { RunFunctionRequest, RunFunctionResponse } from "./messages.ts";

/** What stands in for the real clock and real randomness during one call. */
export interface Moment {
  /** Milliseconds since 1970, on the simulated clock. */
  readonly now: number;
  /** A 32-bit seed. It differs from call to call, and is the same on every run of a scenario. */
  readonly seed: number;
}

/**
 * A response, or a failed call, whose `error` reads as gRPC's would: `rpc error: code = Unknown desc = …`.
 * Notes are for the debugger and never change the response.
 */
export type Answer<Notes> =
  | { readonly response: RunFunctionResponse; readonly error?: undefined; readonly notes?: Notes }
  | { readonly response?: undefined; readonly error: string; readonly notes?: Notes };

/** A composition function, whether built in, remote or recorded. Messages share objects, so nobody may change one. */
export type RunFunction<Notes> = (request: RunFunctionRequest, moment: Moment) => Promise<Answer<Notes>>;
