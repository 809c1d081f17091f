import type { Engine, RunUpdate } from "./engine.ts";
import type { Answers, FromPage, Query, Relay, ToPage } from "./page-messages.ts";

/** `fixpoint serve` names the functions that it can reach in the page's head. */
function relayOfPage(): Relay {
  const tags = [...document.querySelectorAll<HTMLMetaElement>('meta[name="fixpoint-function"]')];
  return { url: new URL("api/functions/", document.baseURI).href, names: tags.map((tag) => tag.content) };
}

/** The worker starts on first use, and again after a crash. */
export function createEngine(): Engine {
  const waiting = new Map<number, (answers: Answers) => void>();
  let worker: Worker | undefined;
  let newest: { readonly run: number; readonly onUpdate: (update: RunUpdate) => void } | undefined;
  let lastNumber = 0;

  function receive({ data }: MessageEvent<ToPage>): void {
    if (data.type === "answer") {
      waiting.get(data.id)?.(data.answers);
      waiting.delete(data.id);
    } else if (data.update.run === newest?.run) newest.onUpdate(data.update);
  }

  function crashed(event: ErrorEvent): void {
    worker?.terminate();
    worker = undefined;
    for (const resolve of waiting.values()) resolve({});
    waiting.clear();
    const message = `The worker crashed: ${event.message || "its code could not be loaded"}. The next edit starts a new one.`;
    newest?.onUpdate({ run: newest.run, state: "problem", problem: { message } });
  }

  function post(message: FromPage): void {
    if (!worker) {
      worker = new Worker(new URL("./browser-supervisor.worker.ts", import.meta.url), { type: "module" });
      worker.onmessage = receive;
      worker.onerror = crashed;
      post({ type: "relay", relay: relayOfPage() });
    }
    worker.postMessage(message);
  }

  function ask(query: Query): Promise<Answers> {
    return new Promise((resolve) => {
      waiting.set(++lastNumber, resolve);
      post({ type: "query", id: lastNumber, query });
    });
  }

  return {
    run(files, overrides, onUpdate) {
      const run = ++lastNumber;
      newest = { run, onUpdate };
      post({ type: "run", run, files, overrides });
      return run;
    },
    stop: () => post({ type: "stop" }),
    reconcile: async (run, index) => (await ask({ about: "reconcile", run, index })).reconcile,
    trace: async (run) => (await ask({ about: "trace", run })).trace,
    recordings: async (run) => (await ask({ about: "recordings", run })).recordings ?? new Map(),
    render: async (files) => (await ask({ about: "render", files })).render ?? { failure: "the worker crashed" },
  };
}
