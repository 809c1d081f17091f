import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { Script } from "node:vm";
import type { FromWorker, ToWorker } from "../../src/worker/messages.ts";
import { binariesIn } from "../../src/worker/node-binaries.ts";
import { type Platform, Supervisor } from "../../src/worker/supervisor.ts";
import { readGallery } from "./gallery.ts";
import { fromRoot } from "./paths.ts";

/** Starts the worker's script in this thread, behind a port of our own. */
function spawnHere(script: Script): Platform["spawn"] {
  return (onMessage) => {
    let receive = (_: ToWorker): void => {};
    const parentPort = {
      postMessage: (message: FromWorker) => onMessage(message),
      on(_: "message", listener: typeof receive) {
        receive = listener;
      },
    };
    const require = createRequire(import.meta.url);
    script.runInThisContext()((name: string) => (name === "node:worker_threads" ? { parentPort } : require(name)));
    return { post: (message) => receive(message), terminate() {} };
  };
}

/**
 * Makes the worker's bundle one function expression, and saves bytecode for the launcher. V8 compiles a function when it
 * is first called, so rendering the examples first leaves just what a render needs: all of it would be slow to load.
 */
export async function saveBytecode(bundle: string, bytecode: string): Promise<void> {
  const source = `(function (require) {"use strict";${readFileSync(bundle, "utf8")}\n})`;
  writeFileSync(bundle, source);
  const script = new Script(source);
  const supervisor = new Supervisor({
    spawn: spawnHere(script),
    compile: binariesIn(pathToFileURL(fromRoot(".build/wasm/"))),
    callRemote: async () => ({ error: "the examples call no remote function" }),
  });
  const task = { type: "render", options: { results: true, context: true, fullXr: false } } as const;
  for (const { files } of readGallery()) await supervisor.run({ files: new Map(Object.entries(files)), task });
  writeFileSync(bytecode, script.createCachedData());
}
