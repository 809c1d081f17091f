import { isHelmOutput } from "../../scenario/charts.ts";
import type { Overrides } from "../../scenario/scenario.ts";
import { failingBeside } from "../../trace/outcome.ts";
import { lastReconciles } from "../../trace/summarize.ts";
import type { Trace } from "../../trace/trace.ts";
import { checkNamesAreUsed, namedAddresses, withAnnotated } from "../grpc/addresses.ts";
import { readSource, type Source, type SourceFlags } from "../source.ts";
import { type Evaluation, withEvaluation } from "../supervision.ts";
import { jsonText, print, tell } from "../terminal/output.ts";

export interface TraceFlags extends Overrides, SourceFlags {
  readonly json?: boolean;
  readonly function: readonly string[];
}

async function traceSource(
  evaluation: Evaluation,
  { files, pinned, isFolder }: Source,
  flags: TraceFlags,
): Promise<Trace> {
  const named = namedAddresses(flags.function);
  const overrides = {
    example: pinned.example,
    world: flags.world ?? pinned.world,
    crossplane: flags.crossplane ?? pinned.crossplane,
    providers: flags.providers,
  };
  // Only the example's own Functions may choose an address.
  const isAnnotated = isFolder && [...files.values()].some((text) => text.includes("render.crossplane.io/runtime"));
  const own = isAnnotated && (await import("../../scenario/example-files.ts")).exampleFiles(files, overrides.example);
  const result = await evaluation.trace(files, overrides, own ? await withAnnotated(named, own) : named);
  const called = result.reconciles.flatMap(({ steps }) => steps.map(({ functionRef }) => functionRef));
  checkNamesAreUsed(named, files, new Set(called));
  if (!result.findings.some(({ file }) => file && isHelmOutput(file))) return result;
  const { placeOnDisk } = await import("../examples/chart-places.ts");
  return { ...result, findings: result.findings.map((finding) => placeOnDisk(finding, files)) };
}

export async function trace(source: string, flags: TraceFlags): Promise<void> {
  const result = await withEvaluation(async (evaluation) =>
    traceSource(evaluation, await readSource(source, flags), flags),
  );
  const failed = [...lastReconciles(result), ...failingBeside(result)].some(({ error }) => error !== undefined);
  process.exitCode = result.cutShort ? 3 : failed ? 1 : 0;
  if (flags.json) {
    for (const piece of jsonPieces(result)) await print(piece);
    if (result.cutShort) tell(`cut short: ${result.cutShort.limit}`);
    return;
  }
  const { traceLines } = await import("../terminal/trace-text.ts");
  for (const line of traceLines(result, process.stdout.columns || Number(process.env.COLUMNS) || 140))
    await print(`${line}\n`);
}

/** A reconcile at a time, since a long trace does not fit in one string. */
function* jsonPieces({ reconciles, ...rest }: Trace): Generator<string> {
  yield `${jsonText(rest).slice(0, -1)},"reconciles":[`;
  for (const [index, reconcile] of reconciles.entries()) yield `${index > 0 ? "," : ""}\n${jsonText(reconcile)}`;
  yield "\n]}\n";
}
