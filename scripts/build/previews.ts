import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { createLanguages } from "../../src/languages/languages.ts";
import { run } from "../../src/run.ts";
import type { ScenarioOutline } from "../../src/scenario/outline.ts";
import { summarize } from "../../src/trace/summarize.ts";
import { binariesIn } from "../../src/worker/node-binaries.ts";
import { previewPath, readGallery } from "./gallery.ts";
import { fromRoot } from "./paths.ts";

/** Runs each example with the same core as the page, which can then show its passes before any binary has loaded. */
export async function computePreviews(): Promise<void> {
  const languages = createLanguages(binariesIn(pathToFileURL(fromRoot(".build/wasm/"))));
  rmSync(fromRoot(".build/examples"), { recursive: true, force: true });
  mkdirSync(fromRoot(".build/examples"));
  for (const { id, files } of readGallery()) {
    let outline: ScenarioOutline | undefined;
    const onTraced = (_: unknown, traced: ScenarioOutline): void => {
      outline = traced;
    };
    try {
      const trace = await run(
        new Map(Object.entries(files)),
        { languages },
        {},
        { onLoaded() {}, onReconcile() {}, onTraced },
      );
      writeFileSync(
        previewPath(id),
        JSON.stringify({ summary: summarize(trace), outline, first: trace.reconciles[0] }),
      );
    } catch (error) {
      console.error(`The example ${id} cannot be run: ${error}`);
      process.exitCode = 1;
    }
  }
}
