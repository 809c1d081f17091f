import { readFile } from "node:fs/promises";
import type { Language } from "../languages/evaluator.ts";
import { compiledOnce } from "./compiled.ts";

export function binariesIn(folder: URL): (language: Language) => Promise<WebAssembly.Module> {
  return compiledOnce(async (language) => WebAssembly.compile(await readFile(new URL(`${language}.wasm`, folder))));
}
