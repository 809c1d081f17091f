import { compiledOnce } from "./compiled.ts";
import { downloadBinary } from "./download.ts";
import type { FromWorker } from "./messages.ts";
import type { Answers, FromPage, Query, ToPage } from "./page-messages.ts";
import { RunQueue } from "./run-queue.ts";
import { type Platform, Supervisor } from "./supervisor.ts";

const PROGRESS_STEP_BYTES = 128 * 1024;

const post = (message: ToPage): void => self.postMessage(message);
let relayUrl = "";

const platform: Platform = {
  spawn(onMessage, onCrash) {
    const worker = new Worker(new URL("./browser-evaluator.worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = (event: MessageEvent<FromWorker>) => onMessage(event.data);
    worker.onerror = (event) => {
      event.preventDefault();
      onCrash(event.message || "its code could not be loaded");
    };
    return { post: (message) => worker.postMessage(message), terminate: () => worker.terminate() };
  },
  compile: compiledOnce((language) => {
    let reported = -PROGRESS_STEP_BYTES;
    return downloadBinary(language, (loaded, total) => {
      if (loaded < total && loaded - reported < PROGRESS_STEP_BYTES) return;
      reported = loaded;
      post({ type: "update", update: { run: queue.newest, state: "downloading", language, loaded, total } });
    });
  }),
  async callRemote(name, request) {
    const headers = { "Content-Type": "application/proto" };
    const response = await fetch(relayUrl + encodeURIComponent(name), { method: "POST", headers, body: request });
    return response.ok ? { response: new Uint8Array(await response.arrayBuffer()) } : { error: await response.text() };
  },
};

const supervisor = new Supervisor(platform);
const queue = new RunQueue(supervisor, (update) => post({ type: "update", update }));

async function answer(query: Query): Promise<Answers> {
  if (query.about === "render") return { render: await queue.render(query.files) };
  const trace = queue.trace(query.run);
  if (query.about === "reconcile") return { reconcile: trace?.reconciles[query.index] };
  if (query.about === "trace" || !trace || queue.remote.length === 0)
    return { trace: query.about === "trace" ? trace : undefined };
  return { recordings: (await import("../functions/recorded/record.ts")).record(trace) };
}

self.onmessage = async ({ data }: MessageEvent<FromPage>) => {
  if (data.type === "run") queue.run(data.run, data.files, data.overrides);
  else if (data.type === "stop") supervisor.terminate("you pressed Stop");
  else if (data.type === "query") post({ type: "answer", id: data.id, answers: await answer(data.query) });
  else {
    relayUrl = data.relay.url;
    queue.remote = data.relay.names;
  }
};
