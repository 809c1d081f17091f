import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { LIMITS } from "../../src/kube/limits.ts";
import {
  API_SERVER_BINARIES,
  type ApiServerBinary,
  type Binary,
  LANGUAGES,
  type Language,
} from "../../src/languages/evaluator.ts";
import { withDirectJumps } from "./binary/direct-jumps.ts";
import { withFixedMapOrder } from "./binary/map-order.ts";
import { capMemory } from "./binary/memory-cap.ts";
import { API_SERVER, FOR_WASM, go, REPRODUCIBLE } from "./command.ts";
import { MODELS, writeKubernetesModels } from "./kubernetes-models.ts";
import { GO_NOTICES, writeGoNotices } from "./notices.ts";
import { fromRoot } from "./paths.ts";
import { unlessFresh } from "./stamp.ts";

const GO_VERSION = ".build/go-version";
const SHARED_INPUTS = [GO_VERSION, "scripts/build/wasm.ts", "scripts/build/binary", "wasm/bridge"];
const MODULES = ["wasm/go.mod", "wasm/apiserver/go.mod", "native/kcl/go.mod"];

export async function buildWasm(): Promise<void> {
  mkdirSync(fromRoot(".build/wasm"), { recursive: true });
  // A binary runs only with the wasm_exec.js of the Go release that built it.
  writeFileSync(fromRoot(GO_VERSION), go(["env", "GOVERSION"], { capture: true }));
  await wrapGoRuntime();
  await generateKubernetesSchemas();
  await generateKubernetesModels();
  for (const language of LANGUAGES) await buildBinary(language, languageRecipe(language));
  for (const binary of API_SERVER_BINARIES) await buildBinary(binary, apiServerRecipe(binary));
  await unlessFresh(
    { name: "the Go licences", inputs: [GO_VERSION, ...MODULES, "scripts/build/notices.ts"], outputs: [GO_NOTICES] },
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

function generateKubernetesModels(): Promise<void> {
  const inputs = ["wasm/apiserver/go.mod", "scripts/build/kubernetes-models.ts"];
  return unlessFresh({ name: "the Kubernetes models", inputs, outputs: Object.values(MODELS) }, writeKubernetesModels);
}

interface Recipe {
  readonly inputs: readonly string[];
  link(output: string): Buffer;
}

function languageRecipe(language: Language): Recipe {
  return {
    inputs: ["wasm/go.mod", `wasm/${language}`, `wasm/cmd/${language}`],
    link(output) {
      go(["build", ...REPRODUCIBLE, "-ldflags=-s -w", "-o", output, `./cmd/${language}`], { env: FOR_WASM });
      return withDirectJumps(readFileSync(output));
    },
  };
}

function apiServerRecipe(binary: ApiServerBinary): Recipe {
  const parts = ["go.mod", "write", `cmd/${binary}`, binary === "built-in-kinds" ? "builtin" : "custom"];
  return {
    inputs: parts.map((part) => `wasm/apiserver/${part}`),
    link(output) {
      go(["build", ...API_SERVER.flags, "-ldflags=-w", "-o", output, `./cmd/${binary}`], API_SERVER);
      return withDirectJumps(withFixedMapOrder(readFileSync(output)));
    },
  };
}

function buildBinary(name: Binary, { inputs, link }: Recipe): Promise<void> {
  const output = `.build/wasm/${name}.wasm`;
  // Not `.gz`, for which some hosts add a Content-Encoding and others do not.
  const compressed = `${output}.gzip`;
  const work = { name: `the ${name} binary`, inputs: [...SHARED_INPUTS, ...inputs], outputs: [output, compressed] };
  return unlessFresh(work, () => {
    const linked = fromRoot(`${output}.linked`);
    const binary = capMemory(link(linked), LIMITS.evaluatorBytes);
    writeFileSync(linked, binary);
    renameSync(linked, fromRoot(output));
    writeFileSync(fromRoot(compressed), gzipSync(binary));
  });
}
