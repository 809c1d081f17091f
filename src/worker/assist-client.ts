import type { AssistRequest } from "../assist/request.ts";
import { LIMITS } from "../kube/limits.ts";
import assistScript from "./assist.worker.ts?worker&url";
import { startWorker } from "./browser-worker.ts";
import type { Evaluated } from "./engine.ts";
import type { FromAssist } from "./messages.ts";

interface Job {
  readonly request: AssistRequest;
  readonly resolve: (reply: Evaluated) => void;
}

/** The first is the one that the worker has. */
const jobs: Job[] = [];
let worker: Worker | undefined;
let deadline: ReturnType<typeof setTimeout> | undefined;

function finish(reply: Evaluated): void {
  clearTimeout(deadline);
  deadline = undefined;
  jobs.shift()?.resolve(reply);
  startFirst();
}

/** A thread inside WebAssembly hears no message, so the only way to stop it is to end the worker. */
function abandon(error: string): void {
  worker?.terminate();
  worker = undefined;
  finish({ error });
}

function receive({ data, target }: MessageEvent<FromAssist>): void {
  if (target !== worker) return;
  const { callSeconds } = LIMITS;
  if (data.type === "reply") finish(data.reply);
  else deadline ??= setTimeout(abandon, callSeconds * 1000, `Stopped after ${callSeconds} seconds.`);
}

function startFirst(): void {
  const [job] = jobs;
  if (!job) return;
  if (!worker) {
    worker = startWorker(assistScript, "assist");
    worker.onmessage = receive;
    worker.onerror = ({ message }) => abandon(`The worker crashed: ${message || "its code could not be loaded"}.`);
  }
  worker.postMessage(job.request);
}

/** Never rejects. Aborting the signal drops a request that is still waiting its turn. */
export function assist(request: AssistRequest, signal?: AbortSignal): Promise<Evaluated> {
  return new Promise((resolve) => {
    const job = { request, resolve };
    signal?.addEventListener("abort", () => {
      const place = jobs.indexOf(job);
      if (place > 0) jobs.splice(place, 1)[0]?.resolve({ error: "Cancelled." });
    });
    if (jobs.push(job) === 1) startFirst();
  });
}

export function stopAssist(): void {
  if (jobs.length > 0) abandon("Stopped.");
}
