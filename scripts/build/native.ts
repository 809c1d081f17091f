import { mkdirSync } from "node:fs";
import { KCL_PROGRAM } from "../../src/worker/node-kcl.ts";
import { go } from "./command.ts";
import { fromRoot } from "./paths.ts";
import { unlessFresh } from "./stamp.ts";

/** The engine's library is loaded at run time, so no C compiler is needed. */
export const FOR_KCL = { cwd: "native/kcl", env: { CGO_ENABLED: "0" } } as const;

export function buildNative(): Promise<void> {
  const output = `.build/native/${KCL_PROGRAM}`;
  mkdirSync(fromRoot(".build/native"), { recursive: true });
  return unlessFresh({ name: "the kcl binary", inputs: [FOR_KCL.cwd], outputs: [output] }, () =>
    go(["build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", fromRoot(output), "."], FOR_KCL),
  );
}
