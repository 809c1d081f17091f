import { readTree } from "../scripts/build/gallery.ts";
import type { Files } from "../src/kube/source.ts";
import { run } from "../src/run.ts";
import type { Overrides } from "../src/scenario/scenario.ts";
import type { Trace } from "../src/trace/trace.ts";
import { languages } from "./languages.ts";

export function readFolder(folder: string): Files {
  return new Map(Object.entries(readTree(folder)));
}

/** Runs in this process, with no supervisor: an endless scenario never returns. */
export function traceOf(files: Record<string, string> | Files, overrides?: Overrides): Promise<Trace> {
  return run(files instanceof Map ? files : new Map(Object.entries(files)), { languages }, overrides);
}
