import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { createLanguages } from "../../src/languages/languages.ts";
import { listedExamples } from "../../src/run/listing.ts";
import { recordKcl } from "../../src/run/record-kcl.ts";
import type { Run } from "../../src/run/state.ts";
import { run } from "../../src/run.ts";
import { defaultExample } from "../../src/scenario/examples.ts";
import { mayRunKcl } from "../../src/scenario/recorded.ts";
import { binariesIn } from "../../src/worker/node-binaries.ts";
import { kclProgramIn } from "../../src/worker/node-kcl.ts";
import { Packer } from "../../src/worker/packing.ts";
import { addedPath, previewPath, readGallery } from "./gallery.ts";
import { fromRoot } from "./paths.ts";

/** Runs each example with the same core as the page, which can then show its passes before any binary has loaded. */
export async function computePreviews(): Promise<void> {
  const languages = createLanguages(
    binariesIn(pathToFileURL(fromRoot(".build/wasm/"))),
    kclProgramIn(pathToFileURL(fromRoot(".build/native/"))),
  );
  rmSync(fromRoot(".build/examples"), { recursive: true, force: true });
  mkdirSync(fromRoot(".build/examples"));
  for (const { id, files } of readGallery()) {
    let last: Run | undefined;
    try {
      const own = new Map(Object.entries(files));
      const added = mayRunKcl(own) ? await recordKcl(own, { languages }) : [];
      writeFileSync(addedPath(id), JSON.stringify(Object.fromEntries(added)));
      await run(
        new Map([...own, ...added]),
        { languages },
        { example: defaultExample(listedExamples(own))?.id },
        (progress) => {
          last = progress;
        },
      );
      writeFileSync(previewPath(id), JSON.stringify(new Packer().pack(last)));
    } catch (error) {
      console.error(`The example ${id} cannot be run: ${error}`);
      process.exitCode = 1;
    }
  }
}
