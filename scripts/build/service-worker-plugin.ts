import { readFileSync } from "node:fs";
import { type Plugin, transformWithOxc } from "vite";
import { fromRoot } from "./paths.ts";

/** Emits the service worker at the top of the build, as a classic script that knows the build's files. */
export function serviceWorkerPlugin(): Plugin {
  return {
    name: "fixpoint-service-worker",
    enforce: "post",
    async generateBundle(_options, bundle) {
      const path = fromRoot("src/ui/offline/service-worker.ts");
      const { code } = await transformWithOxc(readFileSync(path, "utf8"), path);
      const assets = Object.keys(bundle).filter((name) => name.startsWith("assets/"));
      const source = `const ASSETS = ${JSON.stringify(assets.sort())};\n${code.replace(/^export \{\};?$/m, "")}`;
      this.emitFile({ type: "asset", fileName: "service-worker.js", source });
    },
  };
}
