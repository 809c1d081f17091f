import { fromRoot } from "../scripts/build/paths.ts";
import { type RealCrossplane, realCommand, renderArguments } from "./baselines.ts";
import { type Case, folderOf } from "./cases.ts";
import { costOf, fixpoint, inTurns, milliseconds } from "./commands.ts";
import { atMost, beside, figure, type Measurement } from "./measurement.ts";
import { fanOutFiles, repositoryFiles, writeFolder } from "./real-size.ts";

const EXAMPLES = 100;

export function* renderBenchmarks(cases: readonly Case[], real: RealCrossplane | undefined): Generator<Measurement> {
  const [empty = 0] = inTurns([{ program: process.execPath, args: ["-e", ""], cwd: "." }], 9);
  yield { name: "An empty Node process", value: empty, unit: "ms" };
  for (const testCase of cases) {
    const [args, folder] = [renderArguments(testCase), folderOf(testCase)];
    const [ours = 0, theirs] = inTurns([fixpoint(args, folder), realCommand(real, folder, args)], 9);
    yield beside(`Cold \`render\`, ${testCase.name}`, ours, "ms", "real", theirs, 1.3);
  }
}

function repository(examples: number, files = 0): string {
  return writeFolder(fromRoot(`.build/bench/repository-${examples}-${files}`), repositoryFiles(examples, files));
}

function realSeconds(real: RealCrossplane | undefined, folder: string): number | undefined {
  let seconds = 0;
  for (let index = 0; index < EXAMPLES; index++) {
    const api = `network-${Math.floor(index / 5)}`;
    const files = [`examples/${api}/case-${index}.yaml`, `apis/${api}/composition.yaml`, "functions.yaml"];
    const command = realCommand(real, folder, ["render", ...files, "--xrd", `apis/${api}/definition.yaml`]);
    if (!command) return undefined;
    seconds += milliseconds(command) / 1000;
  }
  return seconds;
}

type Cost = ReturnType<typeof costOf>;

function* tenfold(what: string, usual: Cost, larger: Cost): Generator<Measurement> {
  yield beside(`\`check\`, ${what}: time`, larger.seconds, "s", "a tenth of them", usual.seconds, 12);
  yield beside(`\`check\`, ${what}: memory`, larger.megabytes, "MB", "a tenth of them", usual.megabytes, 12);
}

export function* checkBenchmarks(real: RealCrossplane | undefined): Generator<Measurement> {
  const check = (folder: string): Cost => costOf(fixpoint(["check"], folder));
  const folder = repository(EXAMPLES);
  const all = check(folder);
  const name = `\`check\`, playing ${EXAMPLES} examples to Ready`;
  yield beside(name, all.seconds, "s", "real, rendering each once,", realSeconds(real, folder), 1 / 2);
  yield* tenfold(`${EXAMPLES} examples`, check(repository(EXAMPLES / 10)), all);
  yield* tenfold("1,500 CRDs", check(repository(5, 158)), check(repository(5, 1_508)));
}

export function* limitBenchmarks(): Generator<Measurement> {
  const folder = writeFolder(fromRoot(".build/bench/fan-out"), fanOutFiles());
  const { seconds, megabytes } = costOf({ ...fixpoint(["check"], folder), status: 1 });
  const name = `A run that ends at a limit, after ${figure(seconds)} s: XRs that each compose five of their kind`;
  yield atMost(name, megabytes, "MB", 500);
}
