import { readdirSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { nodePlatform } from "../../src/worker/node-platform.ts";
import { Supervisor } from "../../src/worker/supervisor.ts";
import { readFolder } from "../scenarios.ts";
import { mutated, pick, seeded } from "./mutations.ts";

const RUNS = Number(process.env.FUZZ_RUNS ?? 300);
const FIRST_SEED = Number(process.env.FUZZ_SEED ?? 0);

const scenarios = ["test/recorded/render", "test/recorded/cluster"]
  .flatMap((parent) => readdirSync(parent).map((name) => `${parent}/${name}`))
  .map((folder) => ({
    folder,
    files: [...readFolder(folder)].filter(([path]) => !/^(expected\/|why\.md|findings\.json)/.test(path)),
  }));

/** What is wrong with how a run ended. A trace or a clear error is right, and so is a run that reached a limit of size. */
function faultIn(progress) {
  if (progress.state === "problem")
    return /bug worth reporting|undefined|\[object /.exec(progress.problem.message)?.input;
  if (progress.state !== "finished") return `it ended as ${progress.state}`;
  return /crashed|longer than/.exec(progress.trace.cutShort?.limit ?? "")?.input;
}

test(`${RUNS} damaged scenarios each give a trace or a clear error`, { timeout: 0 }, async () => {
  const supervisor = new Supervisor(
    nodePlatform(new URL("../../dist/cli/", import.meta.url), async () => ({ error: "none" })),
  );
  onTestFinished(() => supervisor.terminate("the test ended"));
  const faults = new Map();
  let traces = 0;
  for (let seed = FIRST_SEED; seed < FIRST_SEED + RUNS; seed++) {
    const random = seeded(seed);
    const { folder, files } = pick(random, scenarios);
    const progress = await supervisor.run({ files: mutated(files, random) });
    const fault = faultIn(progress);
    if (fault && !faults.has(fault)) faults.set(fault, `FUZZ_SEED=${seed} ${folder}: ${fault}`);
    if (progress.state === "finished") traces++;
  }
  expect([...faults.values()]).toEqual([]);
  expect(traces, "runs that got past the loader").toBeGreaterThanOrEqual(Math.floor(RUNS / 5));
});
