import type { Plugin } from "vite";

const LOADER = "const __load = (path) => import(path).catch((error) => { reportError(error); throw error; });\n";

/**
 * Vite tells the page of code that fails to load, but not from a worker. Here such a failure becomes the worker's error
 * event, on which the page replaces the worker: a browser never retries an import that failed.
 */
export function workerImportsPlugin(): Plugin {
  return {
    name: "fixpoint-worker-imports",
    renderChunk(code) {
      const rewritten = code.replace(/\bimport\((?=["'`]\.\/)/g, "__load(");
      return rewritten === code ? null : { code: LOADER + rewritten, map: null };
    },
  };
}
