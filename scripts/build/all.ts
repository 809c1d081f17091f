import { BINARIES } from "../../src/languages/evaluator.ts";
import { command } from "./command.ts";
import { buildNative } from "./native.ts";
import { unlessFresh } from "./stamp.ts";
import { buildWasm } from "./wasm.ts";

const SOURCES = [
  "src",
  "scripts/build",
  "package.json",
  "package-lock.json",
  ...[...BINARIES, "kcl"].map((binary) => `.build/stamps/the-${binary}-binary`),
];

/** What the source needs before it can be checked, tested or served: protocol code, binaries and the examples' traces. */
export async function generate(): Promise<void> {
  const protocol = {
    name: "the protocol code",
    inputs: ["src/protocol/run_function.proto", "buf.gen.yaml"],
    outputs: ["src/protocol/generated"],
  };
  await unlessFresh(protocol, () => command("buf", ["generate"]));
  await buildNative();
  await buildWasm();
  // This imports the generated code, so it cannot be loaded any earlier.
  const previews = async () => (await import("./previews.ts")).computePreviews();
  await unlessFresh(
    { name: "the examples' traces", inputs: [...SOURCES, "examples"], outputs: [".build/examples"] },
    previews,
  );
}

export async function buildAll(): Promise<void> {
  await generate();
  const app = {
    name: "the app",
    inputs: [...SOURCES, "examples", "public", "index.html", "vite.config.ts"],
    outputs: ["dist/app/index.html"],
  };
  await unlessFresh(app, () => command("vite", ["build", "--logLevel", "warn"]));
  await unlessFresh(
    {
      name: "the command",
      inputs: [...SOURCES, "examples/gallery"],
      outputs: ["dist/cli/fixpoint.js", "dist/wasm", "dist/native", "dist/types"],
    },
    async () => {
      await (await import("./cli.ts")).bundleCli();
      command("tsc", ["--project", "tsconfig.types.json"]);
    },
  );
}
