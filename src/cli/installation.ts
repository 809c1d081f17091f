/** Where the build puts things, seen from any chunk of the bundle in dist/cli. */
export const WORKER = new URL("./evaluator.js", import.meta.url);
export const BINARIES = new URL("../wasm/", import.meta.url);
export const APP = new URL("../app/", import.meta.url);
