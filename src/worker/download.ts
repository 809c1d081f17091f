import builtInKinds from "../../.build/wasm/built-in-kinds.wasm.gzip?url";
import cel from "../../.build/wasm/cel.wasm.gzip?url";
import cue from "../../.build/wasm/cue.wasm.gzip?url";
import customResources from "../../.build/wasm/custom-resources.wasm.gzip?url";
import hcl from "../../.build/wasm/hcl.wasm.gzip?url";
import template from "../../.build/wasm/template.wasm.gzip?url";
import type { Binary } from "../languages/evaluator.ts";

const URLS: Record<Binary, string> = {
  cue,
  hcl,
  template,
  cel,
  "custom-resources": customResources,
  "built-in-kinds": builtInKinds,
};

/** Fetches and compiles a binary. It is gzipped in advance, since a static host may compress nothing. */
export async function downloadBinary(
  binary: Binary,
  onProgress?: (loaded: number, total: number) => void,
): Promise<WebAssembly.Module> {
  // A worker that came from a blob has no base for a relative URL.
  const response = await fetch(new URL(URLS[binary], location.origin));
  if (!response.ok || !response.body) throw new Error(`its download failed with HTTP status ${response.status}`);
  const total = Number(response.headers.get("Content-Length"));
  let loaded = 0;
  const counter = new TransformStream<Uint8Array<ArrayBuffer>, BufferSource>({
    transform(chunk, controller) {
      loaded += chunk.length;
      onProgress?.(loaded, Math.max(loaded, total));
      controller.enqueue(chunk);
    },
  });
  const bytes = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(bytes, { headers: { "Content-Type": "application/wasm" } }));
}
