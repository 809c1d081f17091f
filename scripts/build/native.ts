import { KCL_PROGRAM } from "../../src/worker/node-kcl.ts";
import { go } from "./command.ts";
import { fromRoot } from "./paths.ts";
import type { Step } from "./stamp.ts";

/** The engine's library is loaded at run time, so no C compiler is needed. */
export const FOR_KCL = { cwd: "native/kcl", env: { CGO_ENABLED: "0" } } as const;

const OUTPUT = `.build/native/${KCL_PROGRAM}`;

export const NATIVE_STEP: Step = {
  name: "the kcl binary",
  inputs: [FOR_KCL.cwd],
  outputs: [OUTPUT],
  work: () => go(["build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", fromRoot(OUTPUT), "."], FOR_KCL),
};
