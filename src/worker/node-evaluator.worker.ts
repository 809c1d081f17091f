import { setImmediate } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { parentPort } from "node:worker_threads";
import { serveJobs } from "./evaluation.ts";
import { kclProgramIn } from "./node-kcl.ts";

// The bundle of this worker is CommonJS.
const callKcl = kclProgramIn(new URL("../native/", pathToFileURL(__filename)));

parentPort?.on(
  "message",
  serveJobs({ post: (message) => parentPort?.postMessage(message), nextTask: setImmediate, callKcl }),
);
