import type { Overrides } from "../../scenario/scenario.ts";
import { lastReconciles } from "../../trace/summarize.ts";
import type { Trace } from "../../trace/trace.ts";
import { namedAddresses, withAnnotated } from "../grpc/addresses.ts";
import { readSource, type Source } from "../source.ts";
import { type Evaluation, withEvaluation } from "../supervision.ts";
import { print, tell } from "../terminal/output.ts";

export interface TraceFlags extends Overrides {
  readonly xr?: string;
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
    example: flags.xr,
    world: flags.world ?? pinned.world,
    crossplane: flags.crossplane ?? pinned.crossplane,
    providers: flags.providers,
  };
  return evaluation.trace(files, overrides, isFolder ? await withAnnotated(named, files) : named);
}

export async function trace(source: string, flags: TraceFlags): Promise<void> {
  const result = await withEvaluation(async (evaluation) => traceSource(evaluation, await readSource(source), flags));
  const failed = lastReconciles(result).some(({ error }) => error !== undefined);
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
  // JSON escapes C0 controls by itself, but not those that only some terminals obey.
  const json = (value: unknown): string =>
    JSON.stringify(value).replaceAll(/[\x7f-\x9f]/g, (char) => `\\u00${char.charCodeAt(0).toString(16)}`);
  yield `${json(rest).slice(0, -1)},"reconciles":[`;
  for (const [index, reconcile] of reconciles.entries()) yield `${index > 0 ? "," : ""}\n${json(reconcile)}`;
  yield "\n]}\n";
}
