import { setImmediate } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { parentPort } from "node:worker_threads";
import type { CallNative } from "../languages/native.ts";
import { serveJobs } from "./evaluation.ts";

let kcl: Promise<CallNative> | undefined;

/** Node's modules for child processes are slow to load, so they wait for a program that needs them. */
const callKcl: CallNative = async (body) => {
  // The bundle of this worker is CommonJS.
  kcl ??= import("./node-kcl.ts").then(({ kclProgramIn }) =>
    kclProgramIn(new URL("../native/", pathToFileURL(__filename))),
  );
  return (await kcl)(body);
};

parentPort?.on(
  "message",
  serveJobs({ post: (message) => parentPort?.postMessage(message), nextTask: setImmediate, callKcl }),
);
