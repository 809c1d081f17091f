import { fileURLToPath } from "node:url";
import { createLanguages } from "../src/languages/languages.ts";
import { binariesIn } from "../src/worker/node-binaries.ts";
import { kclProgramIn } from "../src/worker/node-kcl.ts";

export const languages = createLanguages(
  binariesIn(new URL("../.build/wasm/", import.meta.url)),
  kclProgramIn(new URL("../.build/native/", import.meta.url), fileURLToPath(new URL("kcl/cache", import.meta.url))),
);
