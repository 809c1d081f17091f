/** Fired on the window when a worker, or code or a binary that it needs, may not have loaded. */
export const WORKER_FAILED = "fixpoint:workerFailed";

const starters = new Map<string, string>();

/**
 * A worker that comes from a URL has only the Content-Security-Policy of its own response, and a static host sends none.
 * One that comes from a blob inherits the page's. So a one-line blob imports the script.
 */
export function startWorker(script: string, name: string): Worker {
  const code = `import ${JSON.stringify(new URL(script, document.baseURI))};`;
  const starter = starters.get(script) ?? URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  starters.set(script, starter);
  const worker = new Worker(starter, { type: "module", name });
  worker.addEventListener("error", () => dispatchEvent(new Event(WORKER_FAILED)));
  return worker;
}
