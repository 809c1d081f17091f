import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { LIMITS } from "../../src/kube/limits.ts";
import { LANGUAGES, type Language } from "../../src/languages/evaluator.ts";
import { withDirectJumps } from "./binary/direct-jumps.ts";
import { capMemory } from "./binary/memory-cap.ts";
import { FOR_WASM, go } from "./command.ts";
import { GO_NOTICES, writeGoNotices } from "./notices.ts";
import { fromRoot } from "./paths.ts";
import { unlessFresh } from "./stamp.ts";

const GO_VERSION = ".build/go-version";
const SHARED_INPUTS = [GO_VERSION, "wasm/go.mod", "scripts/build/wasm.ts"];

export async function buildWasm(): Promise<void> {
  mkdirSync(fromRoot(".build/wasm"), { recursive: true });
  // A binary runs only with the wasm_exec.js of the Go release that built it.
  writeFileSync(fromRoot(GO_VERSION), go(["env", "GOVERSION"], { capture: true }));
  await wrapGoRuntime();
  await generateKubernetesSchemas();
  for (const language of LANGUAGES) await buildBinary(language);
  await unlessFresh(
    { name: "the Go licences", inputs: [...SHARED_INPUTS, "scripts/build/notices.ts"], outputs: [GO_NOTICES] },
    writeGoNotices,
  );
}

/** Turns Go's wasm_exec.js into a module whose global object is a parameter, so that each binary gets its own. */
function wrapGoRuntime(): Promise<void> {
  const output = "src/languages/generated/wasm-exec.ts";
  return unlessFresh(
    { name: "the Go runtime glue", inputs: [GO_VERSION, "scripts/build/wasm.ts"], outputs: [output] },
    () => {
      const source = readFileSync(
        join(go(["env", "GOROOT"], { capture: true }).trim(), "lib/wasm/wasm_exec.js"),
        "utf8",
      );
      const lines = [
        "// @ts-nocheck",
        'import type { CreateGoRuntime } from "../go-runtime.ts";',
        "export const createGoRuntime: CreateGoRuntime = (globalThis) => {",
        "const fs = globalThis.fs;",
        source,
        "return new globalThis.Go();",
        "};",
      ];
      mkdirSync(fromRoot("src/languages/generated"), { recursive: true });
      writeFileSync(fromRoot(output), lines.join("\n"));
    },
  );
}

function generateKubernetesSchemas(): Promise<void> {
  const folder = "cue/modules/generated";
  const work = {
    name: "the Kubernetes schemas",
    inputs: ["wasm/go.mod", "wasm/cmd/k8s-schemas"],
    outputs: [`wasm/${folder}`],
  };
  return unlessFresh(work, () => go(["run", "./cmd/k8s-schemas", folder]));
}

function buildBinary(language: Language): Promise<void> {
  const output = `.build/wasm/${language}.wasm`;
  // Not `.gz`, for which some hosts add a Content-Encoding and others do not.
  const compressed = `${output}.gzip`;
  const inputs = [...SHARED_INPUTS, "scripts/build/binary", "wasm/bridge", `wasm/${language}`, `wasm/cmd/${language}`];
  return unlessFresh({ name: `the ${language} binary`, inputs, outputs: [output, compressed] }, () => {
    const linked = fromRoot(`${output}.linked`);
    go(["build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", linked, `./cmd/${language}`], {
      env: FOR_WASM,
    });
    const binary = capMemory(withDirectJumps(readFileSync(linked)), LIMITS.evaluatorBytes);
    writeFileSync(linked, binary);
    renameSync(linked, fromRoot(output));
    writeFileSync(fromRoot(compressed), gzipSync(binary));
  });
}
