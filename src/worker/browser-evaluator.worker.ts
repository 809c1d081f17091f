import { callKclOnServer } from "./browser-kcl.ts";
import { serveJobs } from "./evaluation.ts";
import type { ToWorker } from "./messages.ts";

const TWO_FRAMES_MS = 33;

/** `setTimeout` would wait at least 4 ms. */
function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

const receive = serveJobs({
  post: (message) => self.postMessage(message),
  nextTask,
  callKcl: callKclOnServer,
  letPagePaint: () => new Promise((resolve) => setTimeout(resolve, TWO_FRAMES_MS)),
});
self.onmessage = (event: MessageEvent<ToWorker>) => receive(event.data);
