import { chmodSync, copyFileSync, mkdirSync } from "node:fs";
import { build } from "vite";
import { LANGUAGES } from "../../src/languages/evaluator.ts";
import { noticesPlugins } from "./notices.ts";
import { fromRoot } from "./paths.ts";

/** Bundles the command, the exported `run` and their worker. The binaries are copied unzipped, to start sooner. */
export async function bundleCli(): Promise<void> {
  const notices = noticesPlugins();
  await build({
    plugins: [notices.collect(), notices.emit],
    configFile: false,
    root: fromRoot(),
    logLevel: "warn",
    publicDir: false,
    ssr: { noExternal: true },
    build: {
      ssr: true,
      outDir: "dist/cli",
      target: "node20",
      minify: true,
      rolldownOptions: {
        input: {
          fixpoint: "src/cli/main.ts",
          index: "src/cli/library.ts",
          evaluator: "src/worker/node-evaluator.worker.ts",
        },
        // src/cli/installation.ts relies on every chunk being in this one folder.
        output: { entryFileNames: "[name].js", chunkFileNames: "[name]-[hash].js" },
      },
    },
  });
  chmodSync(fromRoot("dist/cli/fixpoint.js"), 0o755);
  mkdirSync(fromRoot("dist/wasm"), { recursive: true });
  for (const language of LANGUAGES)
    copyFileSync(fromRoot(`.build/wasm/${language}.wasm`), fromRoot(`dist/wasm/${language}.wasm`));
}
