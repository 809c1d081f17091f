import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Engine } from "./engine.ts";
import { Supervisor } from "./supervisor.ts";
import { RunSender } from "./wire.ts";

const job = { files: new Map() };
const settings = { version: 1, crossplane: "v2.4", world: "cluster", findings: [] };
const one = { xr: "a", steps: [], composed: {}, composite: null };
const report = (state, reconciles) => ({
  type: "run",
  run: { state, trace: { ...settings, reconciles }, outline: {} },
});
const [loaded, reconcile, traced] = [report("running", []), report("running", [one]), report("finished", [one])];

function supervise(compile = async () => ({})) {
  const workers = [];
  const spawn = (hear, crash) => {
    const sender = new RunSender();
    const say = (message) => hear(message.run ? { type: "run", ...sender.send(message.run) } : message);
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
  expect((await result).trace).toEqual({ ...settings, reconciles: [one] });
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
  const heard = [];
  const engine = new Engine(supervisor);
  let newest = new AbortController();
  function run(text) {
    newest.abort();
    newest = new AbortController();
    const onProgress = ({ state }) => heard.push(`${text} ${state}`);
    engine.run(new Map([["a", text]]), {}, newest.signal, onProgress).catch(() => heard.push(`${text} aborted`));
  }
  run("1");
  await vi.advanceTimersByTimeAsync(0);
  run("2");
  run("3");
  workers[0].say(loaded);
  await vi.advanceTimersByTimeAsync(3_001);

  expect(workers[1].post.mock.calls.map(([message]) => message.files.get("a"))).toEqual(["3"]);
  for (const message of [reconcile, traced]) workers[1].say(message);
  expect(heard).toEqual(["1 aborted", "2 aborted", "3 running", "3 finished"]);
});

test("Stop also ends the run that waits for an abandoned one, and no later run", async () => {
  const { supervisor, workers } = supervise();
  const engine = new Engine(supervisor);
  const older = new AbortController();
  engine.run(job.files, {}, older.signal).catch(() => {});
  await vi.advanceTimersByTimeAsync(0);
  older.abort();
  const waiting = engine.run(job.files, {});
  engine.stop();
  expect(await waiting).toEqual({
    state: "problem",
    problem: { message: "Stopped: you pressed Stop.", cutShort: true },
  });

  void engine.run(job.files, {});
  await vi.advanceTimersByTimeAsync(0);
  expect(workers[1].post).toHaveBeenCalledOnce();
});
