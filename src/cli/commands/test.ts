import { rmSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../kube/source.ts";
import type { Rendered } from "../../run/render.ts";
import { readFolder } from "../disk/read.ts";
import { writeInto } from "../disk/write.ts";
import { describeFailure } from "../failure.ts";
import { type Addresses, namedAddresses, withAnnotated } from "../grpc/addresses.ts";
import { type Evaluation, withEvaluation } from "../supervision.ts";
import { print } from "../terminal/output.ts";
import { findSuites } from "../testing/discovery.ts";
import { judge } from "../testing/golden.ts";
import { type Outcome, outcomeText } from "../testing/outcome.ts";

export interface TestFlags {
  readonly update?: boolean;
  readonly run?: string;
  readonly failFast?: boolean;
  readonly ci?: boolean;
  readonly function: readonly string[];
}

interface Harness {
  readonly evaluation: Evaluation;
  readonly addresses: Addresses;
  readonly filter: RegExp;
  readonly flags: TestFlags;
}

async function* scenarioCase(
  folder: string,
  { evaluation, addresses, filter, flags }: Harness,
): AsyncGenerator<Outcome> {
  if (!filter.test(folder)) return;
  const files = readFolder(folder);
  const rendered = await evaluation
    .render(files, await withAnnotated(addresses, files), { results: true, context: true, fullXr: false })
    .catch((error: unknown): Rendered => {
      const { message, range } = describeFailure(error);
      return { failure: message, range };
    });
  yield judge(folder, files, rendered, flags.update ?? false);
}

function filterOf(pattern = ""): RegExp {
  try {
    return new RegExp(pattern);
  } catch (error) {
    throw new InputError(`--run: ${error instanceof Error ? error.message : error}`);
  }
}

export async function test(folders: readonly string[], flags: TestFlags): Promise<void> {
  if (flags.ci && flags.update) throw new InputError("--update cannot be used with --ci, which writes nothing");
  const settings = { addresses: namedAddresses(flags.function), filter: filterOf(flags.run), flags };
  const counts = { PASS: 0, FAIL: 0, SEED: 0, UPDATE: 0 };
  // Until every case has run, a closed pipe must not look like success.
  process.exitCode = 1;

  await withEvaluation(async (evaluation) => {
    for (const { folder } of folders.flatMap(findSuites)) {
      for await (const outcome of scenarioCase(folder, { ...settings, evaluation })) {
        if (outcome.writes) writeInto(folder, outcome.writes);
        if (outcome.removes) rmSync(join(folder, outcome.removes), { force: true });
        counts[outcome.status]++;
        await print(outcomeText(outcome));
        if (outcome.status === "FAIL" && flags.failFast) return;
      }
    }
  });

  if (Object.values(counts).every((count) => count === 0)) throw new InputError(`no case matches --run ${flags.run}`);
  const extras = [counts.SEED > 0 && `, ${counts.SEED} seeded`, counts.UPDATE > 0 && `, ${counts.UPDATE} updated`];
  process.exitCode = counts.FAIL + counts.SEED > 0 ? 1 : 0;
  await print(`${counts.PASS} passed, ${counts.FAIL} failed${extras.filter(Boolean).join("")}\n`);
}
