import { BINARIES } from "../../src/languages/evaluator.ts";
import { command } from "./command.ts";
import { NATIVE_STEP } from "./native.ts";
import { runStale, type Step } from "./stamp.ts";
import { wasmSteps } from "./wasm.ts";

const SOURCES = [
  "src",
  "scripts/build",
  "package.json",
  "package-lock.json",
  ...[...BINARIES, "kcl"].map((binary) => `.build/stamps/the-${binary}-binary`),
];

const generating = (): Step[] => [
  {
    name: "the protocol code",
    inputs: ["src/protocol/run_function.proto", "buf.gen.yaml"],
    outputs: ["src/protocol/generated"],
    work: () => command("buf", ["generate"]),
  },
  NATIVE_STEP,
  ...wasmSteps(),
  {
    name: "the examples' traces",
    inputs: [...SOURCES, "examples"],
    outputs: [".build/examples"],
    // This imports the generated code, so it cannot be loaded any earlier.
    work: async () => (await import("./previews.ts")).computePreviews(),
  },
];

const BUNDLING: readonly Step[] = [
  {
    name: "the app",
    inputs: [...SOURCES, "examples", "public", "index.html", "vite.config.ts"],
    outputs: ["dist/app/index.html"],
    work: () => command("vite", ["build", "--logLevel", "warn"]),
  },
  {
    name: "the command",
    inputs: [...SOURCES, "examples/gallery"],
    outputs: ["dist/cli/fixpoint.js", "dist/wasm", "dist/native", "dist/types"],
    async work() {
      await (await import("./cli.ts")).bundleCli();
      command("tsc", ["--project", "tsconfig.types.json"]);
    },
  },
];

/** What the source needs before it can be checked, tested or served: protocol code, binaries and the examples' traces. */
export const generate = (): Promise<void> => runStale(generating());

export const buildAll = (): Promise<void> => runStale([...generating(), ...BUNDLING]);
