import { readFile } from "node:fs/promises";
import type { Binary } from "../languages/evaluator.ts";
import { compiledOnce } from "./compiled.ts";

export function binariesIn(folder: URL): (binary: Binary) => Promise<WebAssembly.Module> {
  return compiledOnce(async (binary) => WebAssembly.compile(await readFile(new URL(`${binary}.wasm`, folder))));
}
