import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { RunQueue } from "./run-queue.ts";
import { Supervisor } from "./supervisor.ts";

const job = { files: new Map() };
const loaded = { type: "loaded", settings: { crossplane: "v2.4", world: "cluster" }, outline: {} };
const reconcile = { type: "reconcile", reconcile: { xr: "a", steps: [], composed: {}, composite: null } };
const traced = { type: "traced", rest: { findings: [] }, outline: {} };

function supervise(compile = async () => ({})) {
  const workers = [];
  const spawn = (say, crash) => {
    const worker = { say, crash, post: vi.fn(), terminate: vi.fn() };
    workers.push(worker);
    return worker;
  };
  return { supervisor: new Supervisor({ spawn, compile, callRemote: vi.fn() }), workers };
}

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test("a call may take just under ten seconds", async () => {
  const { supervisor, workers } = supervise();
  const result = supervisor.run(job);
  for (const message of [loaded, { type: "call", step: "render" }]) workers[0].say(message);
  vi.advanceTimersByTime(9_999);
  workers[0].say(reconcile);
  vi.advanceTimersByTime(20_000);
  for (const message of [traced, { type: "done" }]) workers[0].say(message);
  expect((await result).trace).toEqual({
    version: 1,
    ...loaded.settings,
    reconciles: [reconcile.reconcile],
    findings: [],
  });
  expect(workers[0].terminate).not.toHaveBeenCalled();
});

test("a call that takes ten seconds ends the worker, keeps the trace so far, and leaves the next job a new one", async () => {
  const { supervisor, workers } = supervise();
  const result = supervisor.run(job);
  for (const message of [loaded, reconcile, { type: "call", step: "render" }]) workers[0].say(message);
  vi.advanceTimersByTime(10_000);
  const { trace } = await result;
  expect(trace.cutShort.limit).toBe('step "render" ran longer than the limit of 10 s for one function call');
  expect(trace.reconciles).toHaveLength(1);
  expect(workers[0].terminate).toHaveBeenCalled();

  const next = supervisor.run(job);
  workers[0].say({ type: "done" });
  for (const message of [loaded, traced, { type: "done" }]) workers[1].say(message);
  expect((await next).state).toBe("finished");
});

test("a run is cut short at sixty seconds, and not before", async () => {
  const { supervisor, workers } = supervise();
  const result = supervisor.run(job);
  workers[0].say(loaded);
  vi.advanceTimersByTime(59_999);
  expect(workers[0].terminate).not.toHaveBeenCalled();
  vi.advanceTimersByTime(1);
  expect((await result).trace.cutShort.limit).toBe("the run took longer than its limit of 60 s");
});

test("a slow download does not count against the deadlines", async () => {
  const { supervisor, workers } = supervise(() => new Promise((resolve) => setTimeout(resolve, 120_000, "module")));
  void supervisor.run(job);
  workers[0].say({ type: "call", step: "render" });
  workers[0].say({ type: "question", id: 1, question: { about: "binary", language: "cue" } });
  await vi.advanceTimersByTimeAsync(129_000);
  expect(workers[0].post).toHaveBeenLastCalledWith({ type: "reply", id: 1, reply: { module: "module" } });
  expect(workers[0].terminate).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1_000);
  expect(workers[0].terminate).toHaveBeenCalled();
});

test("a crash cuts the run short, but not a trace that was already delivered", async () => {
  const { supervisor, workers } = supervise();
  const first = supervisor.run(job);
  workers[0].say(loaded);
  workers[0].crash("out of memory");
  expect((await first).trace.cutShort.limit).toBe("the worker crashed: out of memory");

  const second = supervisor.run(job);
  for (const message of [loaded, traced]) workers[1].say(message);
  workers[1].crash("out of memory");
  expect((await second).trace.cutShort).toBeUndefined();
});

test("of the runs that wait for a hung one, only the newest is run, and only it is heard of", async () => {
  const { supervisor, workers } = supervise();
  const updates = [];
  const queue = new RunQueue(supervisor, (update) => updates.push(update));
  queue.run(1, new Map([["a", "1"]]), {});
  await vi.advanceTimersByTimeAsync(0);
  workers[0].say(loaded);
  queue.run(2, new Map([["a", "2"]]), {});
  queue.run(3, new Map([["a", "3"]]), {});
  await vi.advanceTimersByTimeAsync(3_001);

  expect(workers[1].post.mock.calls.map(([message]) => message.job.files.get("a"))).toEqual(["3"]);
  for (const message of [loaded, reconcile, traced]) workers[1].say(message);
  expect(updates.map(({ run, state }) => `${run} ${state}`)).toEqual(["3 running", "3 finished"]);
  expect(updates[0].first).toBe(reconcile.reconcile);
});
