import { setFlagsFromString } from "node:v8";

/** V8 complains on standard error of a flag that it does not know, and these are internal ones. */
const NEWEST_V8 = 13;

/**
 * By default V8 spends over a second optimising a binary, which few commands outlive. This leaves all but the very
 * hottest code alone. Call it as late as possible: once a flag changes, saved bytecode no longer fits, ours or Node's.
 */
export function favourQuickStart(): void {
  if (Number.parseInt(process.versions.v8, 10) > NEWEST_V8) return;
  setFlagsFromString("--wasm-lazy-validation --wasm-tiering-budget=2000000000");
}
