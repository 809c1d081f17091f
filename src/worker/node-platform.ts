import { Worker } from "node:worker_threads";
import { binariesIn } from "./node-binaries.ts";
import type { Platform } from "./supervisor.ts";

const compilers = new Map<string, Platform["compile"]>();

/** `bundle` is the folder of the built command. The worker's script is in it, and the binaries are beside it. */
export function nodePlatform(bundle: URL, callRemote: Platform["callRemote"]): Platform {
  const compile = compilers.get(bundle.href) ?? binariesIn(new URL("../wasm/", bundle));
  compilers.set(bundle.href, compile);
  return {
    compile,
    callRemote,
    spawn(onMessage, onCrash) {
      // The host program's own flags, such as `--input-type`, may be ones that a worker refuses.
      const worker = new Worker(new URL("evaluator.cjs", bundle), { execArgv: [] })
        .on("message", onMessage)
        .on("error", (error) => onCrash(error.message))
        .on("exit", (code) => onCrash(`it exited with status ${code}`));
      return { post: (message) => worker.postMessage(message), terminate: () => void worker.terminate() };
    },
  };
}
