import { createLanguages } from "../src/languages/languages.ts";
import { binariesIn } from "../src/worker/node-binaries.ts";

export const languages = createLanguages(binariesIn(new URL("../.build/wasm/", import.meta.url)));
