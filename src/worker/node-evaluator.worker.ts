import { setImmediate } from "node:timers/promises";
import { parentPort } from "node:worker_threads";
import { serveJobs } from "./evaluation.ts";

parentPort?.on("message", serveJobs({ post: (message) => parentPort?.postMessage(message), nextTask: setImmediate }));
