import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { LIMITS } from "../../src/kube/limits.ts";
import type { Binary, Language } from "../../src/languages/evaluator.ts";
import { withFixedMapOrder } from "./binary/map-order.ts";
import { capMemory } from "./binary/memory-cap.ts";
import { API_SERVER, FOR_WASM, go, REPRODUCIBLE } from "./command.ts";
import { MODELS, writeKubernetesModels } from "./kubernetes-models.ts";
import { GO_NOTICES, writeGoNotices } from "./notices.ts";
import { fromRoot } from "./paths.ts";
import type { Step } from "./stamp.ts";

const GO_VERSION = ".build/go-version";
const SHARED_INPUTS = [GO_VERSION, "scripts/build/wasm.ts", "scripts/build/binary", "wasm/bridge"];
const MODULES = ["wasm/go.mod", "wasm/apiserver/go.mod", "native/kcl/go.mod"];
const RUNTIME_GLUE = "src/languages/generated/wasm-exec.ts";
const CUE_SCHEMAS = "cue/modules/generated";

interface Recipe {
  readonly inputs: readonly string[];
  link(output: string): Buffer;
}

function languageRecipe(language: Language): Recipe {
  return {
    inputs: ["wasm/go.mod", `wasm/${language}`, `wasm/cmd/${language}`],
    link(output) {
      go(["build", ...REPRODUCIBLE, "-ldflags=-s -w", "-o", output, `./cmd/${language}`], { env: FOR_WASM });
      return readFileSync(output);
    },
  };
}

function apiServerRecipe(binary: Binary, ...packages: string[]): Recipe {
  return {
    inputs: ["go.mod", `cmd/${binary}`, ...packages].map((part) => `wasm/apiserver/${part}`),
    link(output) {
      go(["build", ...API_SERVER.flags, "-ldflags=-w", "-o", output, `./cmd/${binary}`], API_SERVER);
      return withFixedMapOrder(readFileSync(output));
    },
  };
}

const RECIPES: Record<Binary, Recipe> = {
  cue: languageRecipe("cue"),
  hcl: languageRecipe("hcl"),
  template: languageRecipe("template"),
  cel: apiServerRecipe("cel", "expression"),
  "custom-resources": apiServerRecipe("custom-resources", "write", "custom"),
  "built-in-kinds": apiServerRecipe("built-in-kinds", "write", "builtin"),
};

export function wasmSteps(): Step[] {
  mkdirSync(fromRoot(".build/wasm"), { recursive: true });
  // A binary runs only with the wasm_exec.js of the Go release that built it.
  writeFileSync(fromRoot(GO_VERSION), go(["env", "GOVERSION"], { capture: true }));
  return [
    {
      name: "the Go runtime glue",
      inputs: [GO_VERSION, "scripts/build/wasm.ts"],
      outputs: [RUNTIME_GLUE],
      work: wrapGoRuntime,
    },
    {
      name: "the Kubernetes schemas",
      inputs: ["wasm/go.mod", "wasm/cmd/k8s-schemas"],
      outputs: [`wasm/${CUE_SCHEMAS}`],
      work: () => go(["run", "./cmd/k8s-schemas", CUE_SCHEMAS]),
    },
    {
      name: "the Kubernetes models",
      inputs: ["wasm/apiserver/go.mod", "scripts/build/kubernetes-models.ts"],
      outputs: Object.values(MODELS),
      work: writeKubernetesModels,
    },
    ...Object.entries(RECIPES).map(([name, recipe]) => binaryStep(name, recipe)),
    {
      name: "the Go licences",
      inputs: [GO_VERSION, ...MODULES, "scripts/build/notices.ts"],
      outputs: [GO_NOTICES],
      work: writeGoNotices,
    },
  ];
}

/** Turns Go's wasm_exec.js into a module whose global object is a parameter, so that each binary gets its own. */
function wrapGoRuntime(): void {
  const root = go(["env", "GOROOT"], { capture: true }).trim();
  const lines = [
    "// @ts-nocheck",
    'import type { CreateGoRuntime } from "../go-runtime.ts";',
    "export const createGoRuntime: CreateGoRuntime = (globalThis) => {",
    "const fs = globalThis.fs;",
    readFileSync(join(root, "lib/wasm/wasm_exec.js"), "utf8"),
    "return new globalThis.Go();",
    "};",
  ];
  mkdirSync(fromRoot("src/languages/generated"), { recursive: true });
  writeFileSync(fromRoot(RUNTIME_GLUE), lines.join("\n"));
}

function binaryStep(name: string, { inputs, link }: Recipe): Step {
  const output = `.build/wasm/${name}.wasm`;
  // Not `.gz`, for which some hosts add a Content-Encoding and others do not.
  const compressed = `${output}.gzip`;
  return {
    name: `the ${name} binary`,
    inputs: [...SHARED_INPUTS, ...inputs],
    outputs: [output, compressed],
    work() {
      const linked = fromRoot(`${output}.linked`);
      const binary = capMemory(link(linked), LIMITS.evaluatorBytes);
      writeFileSync(linked, binary);
      renameSync(linked, fromRoot(output));
      writeFileSync(fromRoot(compressed), gzipSync(binary));
    },
  };
}
