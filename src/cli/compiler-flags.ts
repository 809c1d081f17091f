import { setFlagsFromString } from "node:v8";

/** V8 complains on standard error of a flag that it does not know, and these are internal ones. */
const NEWEST_V8 = 13;

/**
 * By default V8 spends over a second optimising a binary, which few commands outlive. This leaves all but the very
 * hottest code alone, and all of it for a brief command, since Node cannot exit while a function is being optimised.
 * Call it as late as possible: once a flag changes, the bytecode that Node ships for its own modules no longer fits.
 */
export function favourQuickStart(brief: boolean): void {
  if (Number.parseInt(process.versions.v8, 10) > NEWEST_V8) return;
  const tiering = brief ? "--no-wasm-dynamic-tiering --no-wasm-tier-up" : "--wasm-tiering-budget=2000000000";
  setFlagsFromString(`--wasm-lazy-validation ${tiering}`);
}
