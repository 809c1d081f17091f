import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fromRoot } from "../scripts/build/paths.ts";
import { type Baseline, commandMilliseconds, renderArguments } from "./baselines.ts";
import { CASES, type Case, folderOf } from "./cases.ts";
import { atMost, figure, type Measurement } from "./measurement.ts";

const PROGRAM = fromRoot("dist/cli/fixpoint.js");
const SCENARIOS = 50;

export function* cliBenchmarks(baselines: ReadonlyMap<Case, Baseline>): Generator<Measurement> {
  yield { name: "An empty Node process", value: commandMilliseconds(process.execPath, ["-e", ""], "."), unit: "ms" };
  for (const [testCase, { native, real }] of baselines) {
    const name = `Cold \`fixpoint render\`, ${testCase.name}`;
    const value = commandMilliseconds(process.execPath, [PROGRAM, ...renderArguments(testCase)], folderOf(testCase));
    yield real === undefined
      ? { name, value, unit: "ms", baseline: native === undefined ? undefined : `native ${figure(native)} ms` }
      : atMost(name, value, "ms", real * testCase.coldTimesReal, `real ${figure(real)} ms`);
  }
  yield testCommand(baselines);
}

/** Copies of the four cases in turn. Each differs in its code and its data, so that none is answered from a cache. */
function testCommand(baselines: ReadonlyMap<Case, Baseline>): Measurement {
  const scratch = mkdtempSync(join(tmpdir(), "fixpoint-bench-"));
  const small = CASES.filter(({ generate }) => !generate);
  const chosen = Array.from({ length: SCENARIOS }, (_, index) => small[index % small.length]).filter(
    (each) => each !== undefined,
  );
  try {
    for (const [index, testCase] of chosen.entries()) {
      const folder = join(scratch, `case-${index}`);
      cpSync(folderOf(testCase), folder, { recursive: true });
      for (const { file, after } of Object.values(testCase.edits)) {
        writeFileSync(
          join(folder, file),
          readFileSync(join(folder, file), "utf8").replace(after, after + "z".repeat(index)),
        );
      }
    }
    commandMilliseconds(process.execPath, [PROGRAM, "test", ".", "--update"], scratch, 0);
    const name = `\`fixpoint test\`, ${SCENARIOS} scenarios`;
    const value = commandMilliseconds(process.execPath, [PROGRAM, "test", "."], scratch, 3) / 1000;
    const real = chosen.reduce((sum, testCase) => sum + (baselines.get(testCase)?.real ?? Number.NaN), 0) / 1000;
    return Number.isNaN(real)
      ? { name, value, unit: "s" }
      : atMost(name, value, "s", real / 3, `${SCENARIOS} real renders ${figure(real)} s`);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
