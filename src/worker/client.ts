import type { Files } from "../kube/source.ts";
import type { Binary } from "../languages/evaluator.ts";
import type { Run } from "../run/state.ts";
import type { Trace } from "../trace/trace.ts";
import type { FromCompiler } from "./browser-compiler.worker.ts";
import compilerScript from "./browser-compiler.worker.ts?worker&url";
import evaluatorScript from "./browser-evaluator.worker.ts?worker&url";
import { startWorker } from "./browser-worker.ts";
import { compiledOnce } from "./compiled.ts";
import { Engine } from "./engine.ts";
import type { FromWorker } from "./messages.ts";
import { type Packed, Unpacker } from "./packing.ts";
import { type Platform, Supervisor } from "./supervisor.ts";

/** An example's run, as the build saved it. */
export function savedRun(packed: Packed): Run {
  return new Unpacker().unpack(structuredClone(packed));
}

export interface Download {
  readonly binary: Binary;
  readonly loaded: number;
  /** 0 when the host does not say. */
  readonly total: number;
}

/** `fixpoint serve` names the functions that it can reach in the page's head. The page never learns an address. */
function relayedFunctions(): string[] {
  return [...document.querySelectorAll<HTMLMetaElement>('meta[name="fixpoint-function"]')].map((tag) => tag.content);
}

function causeOf(event: ErrorEvent): string {
  event.preventDefault();
  return event.message?.replace(/^Uncaught (?:\w*Error: )?/, "") || "its code could not be loaded";
}

/** Unzipping a binary would hold up the page, so a worker does it. */
function compileInWorker(binary: Binary, onDownload: (download?: Download) => void): Promise<WebAssembly.Module> {
  const worker = startWorker(compilerScript, "compiler");
  worker.postMessage(binary);
  return new Promise<WebAssembly.Module>((resolve, reject) => {
    worker.onerror = (event) => reject(new Error(causeOf(event)));
    worker.onmessage = ({ data }: MessageEvent<FromCompiler>) => {
      if ("module" in data) resolve(data.module);
      else onDownload({ binary, ...data });
    };
  }).finally(() => {
    worker.terminate();
    onDownload();
  });
}

/** Engines made from one platform share its compiled binaries. */
export function browserPlatform(onDownload: (download?: Download) => void): Platform {
  return {
    spawn(onMessage, onCrash) {
      const worker = startWorker(evaluatorScript, "evaluator");
      worker.onmessage = (event: MessageEvent<FromWorker>) => onMessage(event.data);
      worker.onerror = (event) => onCrash(causeOf(event));
      return { post: (message) => worker.postMessage(message), terminate: () => worker.terminate() };
    },
    compile: compiledOnce((binary) => compileInWorker(binary, onDownload)),
    async callRemote(name, body) {
      const url = new URL(`api/functions/${encodeURIComponent(name)}`, document.baseURI);
      const answer = await fetch(url, { method: "POST", headers: { "Content-Type": "application/proto" }, body });
      return answer.ok ? { response: new Uint8Array(await answer.arrayBuffer()) } : { error: await answer.text() };
    },
  };
}

/** Its worker starts on first use, and again after a crash. */
export function createEngine(platform: Platform, kclWithheld: () => string | undefined): Engine {
  return new Engine(new Supervisor(platform), () => ({ remote: relayedFunctions(), kclWithheld: kclWithheld() }));
}

/** The `recorded/*.json` files that a link needs for the functions that a run called over gRPC. */
export async function recordingsOf(trace: Trace | undefined): Promise<Files> {
  if (!trace || relayedFunctions().length === 0) return new Map();
  return (await import("../functions/recorded/record.ts")).record(trace);
}
