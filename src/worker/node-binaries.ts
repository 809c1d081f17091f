import { readFile } from "node:fs/promises";
import type { Language } from "../languages/evaluator.ts";

/** Compiles the binaries in a folder, each once. */
export function binariesIn(folder: URL): (language: Language) => Promise<WebAssembly.Module> {
  const compiled = new Map<Language, Promise<WebAssembly.Module>>();
  return (language) => {
    const module = compiled.get(language) ?? readFile(new URL(`${language}.wasm`, folder)).then(WebAssembly.compile);
    compiled.set(language, module);
    return module;
  };
}
