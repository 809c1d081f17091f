import { setFlagsFromString } from "node:v8";

/**
 * By default V8 spends over a second optimising a binary, which a command outlives only if it evaluates a lot.
 * `brief` work never optimises, and `long` work optimises only its hottest code.
 */
const FLAGS = {
  brief: "--wasm-lazy-validation --no-wasm-dynamic-tiering --no-wasm-tier-up",
  long: "--wasm-lazy-validation --wasm-tiering-budget=200000000",
} as const;

/** V8 complains on standard error of a flag that it does not know, and these are internal ones. */
const NEWEST_V8 = 13;

export type Workload = keyof typeof FLAGS;

/** Call this as late as possible: once a flag changes, Node's own code cache no longer fits, and a worker starts slowly. */
export function tuneCompiler(workload: Workload): void {
  if (Number.parseInt(process.versions.v8, 10) <= NEWEST_V8) setFlagsFromString(FLAGS[workload]);
}
