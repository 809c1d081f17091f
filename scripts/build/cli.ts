import { chmodSync, copyFileSync, mkdirSync, rmSync } from "node:fs";
import { build, type Plugin, type Rolldown } from "vite";
import { BINARIES } from "../../src/languages/evaluator.ts";
import { KCL_PROGRAM } from "../../src/worker/node-kcl.ts";
import { noticesPlugins } from "./notices.ts";
import { fromRoot } from "./paths.ts";

const OUT = "dist/cli";

async function bundle(input: Record<string, string>, output: Rolldown.OutputOptions, plugins: Plugin[]): Promise<void> {
  await build({
    plugins,
    configFile: false,
    root: fromRoot(),
    logLevel: "warn",
    publicDir: false,
    ssr: { noExternal: true },
    build: {
      ssr: true,
      outDir: OUT,
      emptyOutDir: false,
      target: "node20",
      minify: true,
      rolldownOptions: { input, output },
    },
  });
}

/** Bundles the command, the exported `run` and their worker. The binaries are copied unzipped, to start sooner. */
export async function bundleCli(): Promise<void> {
  rmSync(fromRoot(OUT), { recursive: true, force: true });
  const notices = noticesPlugins();
  await bundle(
    { evaluator: "src/worker/node-evaluator.worker.ts" },
    { format: "cjs", entryFileNames: "[name].cjs", chunkFileNames: "evaluator/[name]-[hash].cjs" },
    [notices.collect()],
  );
  // src/cli/installation.ts relies on every chunk being in this one folder.
  const flat = { entryFileNames: "[name].js", chunkFileNames: "[name]-[hash].js" };
  await bundle({ fixpoint: "src/cli/main.ts", index: "src/cli/library.ts" }, flat, [notices.collect(), notices.emit]);
  chmodSync(fromRoot(OUT, "fixpoint.js"), 0o755);

  mkdirSync(fromRoot("dist/wasm"), { recursive: true });
  for (const binary of BINARIES)
    copyFileSync(fromRoot(`.build/wasm/${binary}.wasm`), fromRoot(`dist/wasm/${binary}.wasm`));
  rmSync(fromRoot("dist/native"), { recursive: true, force: true });
  mkdirSync(fromRoot("dist/native"));
  copyFileSync(fromRoot(".build/native", KCL_PROGRAM), fromRoot("dist/native", KCL_PROGRAM));
}
