import type { Binary } from "../languages/evaluator.ts";
import { downloadBinary } from "./download.ts";

export type FromCompiler =
  { readonly loaded: number; readonly total: number } | { readonly module: WebAssembly.Module };

const PROGRESS_STEP_BYTES = 128 * 1024;

const post = (message: FromCompiler): void => self.postMessage(message);

self.onmessage = ({ data: binary }: MessageEvent<Binary>) => {
  let reported = -PROGRESS_STEP_BYTES;
  downloadBinary(binary, (loaded, total) => {
    if (loaded - reported < PROGRESS_STEP_BYTES) return;
    reported = loaded;
    post({ loaded, total });
  }).then((module) => post({ module }), reportError);
};
