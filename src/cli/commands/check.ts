import type { Files } from "../../kube/source.ts";
import { ScenarioError } from "../../run/problem.ts";
import { findExamples } from "../../scenario/examples.ts";
import { loadScenario } from "../../scenario/load.ts";
import { leftOut } from "../../scenario/repository/left-out.ts";
import type { Overrides } from "../../scenario/scenario.ts";
import { type CheckRow, checkExamples } from "../examples/check.ts";
import { namedAddresses } from "../grpc/addresses.ts";
import { readSource, type SourceFlags } from "../source.ts";
import { checkLines } from "../terminal/check-text.ts";
import { jsonText, print, tell } from "../terminal/output.ts";
import { withProgress } from "../terminal/progress.ts";

export interface CheckFlags extends SourceFlags, Omit<Overrides, "example"> {
  readonly json?: boolean;
  readonly function: readonly string[];
}

function isFailure({ status, findings }: CheckRow): boolean {
  return status === "failed" || status === "cannot-run" || findings.some(({ severity }) => severity === "error");
}

export async function check(path: string, flags: CheckFlags): Promise<void> {
  const addresses = namedAddresses(flags.function);
  const source = await readSource(path, flags);
  const examples = findExamples(source.files);
  const loaded = examples.length === 0 ? loadScenario(source.files) : undefined;
  if (loaded && "problem" in loaded) throw new ScenarioError(loaded.problem);
  const overrides: Overrides = {
    world: flags.world ?? source.pinned.world,
    crossplane: flags.crossplane ?? source.pinned.crossplane,
    providers: flags.providers ?? "auto-unless-scripted",
  };
  const read = new Set<string>();
  const onLoaded = (files: Files): void => {
    for (const path of files.keys()) read.add(path);
  };
  const rows = await withProgress(
    (done) => `Checked ${done} of ${examples.length}`,
    (onProgress) => checkExamples(source, examples, { overrides, addresses, onProgress, onLoaded }),
  );
  for (const note of leftOut(source.files, read)) tell(note);
  process.exitCode = rows.some(isFailure) ? 1 : 0;
  if (flags.json) await print(`${jsonText({ version: 1, examples: rows }, 2)}\n`);
  else for (const line of checkLines(rows)) await print(`${line}\n`);
}
