import { rmSync } from "node:fs";
import { join } from "node:path";
import type { CaseMode } from "../../functions/test-cases.ts";
import { InputError } from "../../kube/source.ts";
import { readFolder } from "../disk/read.ts";
import { writeInto } from "../disk/write.ts";
import { describeFailure } from "../failure.ts";
import { type Addresses, namedAddresses, withAnnotated } from "../grpc/addresses.ts";
import { type Evaluation, withEvaluation } from "../supervision.ts";
import { print } from "../terminal/output.ts";
import { type Case, casesUnder } from "../testing/discovery.ts";
import { judge } from "../testing/golden.ts";
import { type Outcome, outcomeText } from "../testing/outcome.ts";

export interface TestFlags {
  readonly update?: boolean;
  readonly run?: string;
  readonly failFast?: boolean;
  readonly ci?: boolean;
  readonly function: readonly string[];
}

async function runCase(testCase: Case, evaluation: Evaluation, addresses: Addresses, mode: CaseMode): Promise<Outcome> {
  const { name } = testCase;
  const failure = (error: unknown) => {
    const { message, range } = describeFailure(error);
    return { failure: message, range };
  };
  if (testCase.type === "scenario") {
    const files = readFolder(testCase.folder);
    const options = { results: true, context: true, fullXr: false };
    const rendered = await evaluation.render(files, await withAnnotated(addresses, files), options).catch(failure);
    return judge(name, files, rendered, mode === "update");
  }
  const { file, modules } = testCase;
  const done = await evaluation.perform({ type: "test-case", file, mode }, modules, addresses).catch(failure);
  if (!("result" in done)) return { name, status: "FAIL", detail: "failure" in done ? done.failure : undefined };
  const { status, detail, rewritten } = done.result;
  const writes = rewritten === undefined ? undefined : new Map([[file.file, rewritten]]);
  return { name, status, detail: detail.join("\n") || undefined, writes };
}

function modeOf({ ci, update }: TestFlags): CaseMode {
  const onCi = ci || !["", "0", "false"].includes(process.env.CI ?? "");
  if (onCi && update) throw new InputError("--update is refused with --ci, or when the CI variable is set");
  return onCi ? "ci" : update ? "update" : "default";
}

function filterOf(pattern = ""): RegExp {
  try {
    return new RegExp(pattern);
  } catch (error) {
    throw new InputError(`--run: ${error instanceof Error ? error.message : error}`);
  }
}

export async function test(folders: readonly string[], flags: TestFlags): Promise<void> {
  const [mode, addresses, filter] = [modeOf(flags), namedAddresses(flags.function), filterOf(flags.run)];
  const counts = { PASS: 0, FAIL: 0, SEED: 0, UPDATE: 0 };
  // Until every case has run, a closed pipe must not look like success.
  process.exitCode = 1;

  await withEvaluation(async (evaluation) => {
    const cases = folders.flatMap(casesUnder).filter(({ name }) => filter.test(name));
    if (cases.length === 0) throw new InputError(`no case matches --run ${flags.run}`);
    for (const testCase of cases) {
      const outcome = await runCase(testCase, evaluation, addresses, mode);
      if (outcome.writes) writeInto(testCase.folder, outcome.writes);
      if (outcome.removes) rmSync(join(testCase.folder, outcome.removes), { force: true });
      counts[outcome.status]++;
      await print(outcomeText(outcome));
      if (outcome.status === "FAIL" && flags.failFast) return;
    }
  });

  process.exitCode = counts.FAIL + counts.SEED > 0 ? 1 : 0;
  await print(`\n${counts.PASS} passed, ${counts.FAIL} failed, ${counts.SEED} seeded, ${counts.UPDATE} updated\n`);
}
