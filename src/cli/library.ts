import type { Overrides } from "../scenario/scenario.ts";
import type { Trace } from "../trace/trace.ts";
import { namedAddresses } from "./grpc/addresses.ts";
import { withEvaluation } from "./supervision.ts";

export { ScenarioError } from "../run/problem.ts";
export type { Problem } from "../scenario/scenario.ts";
export type * from "../trace/finding.ts";
export type * from "../trace/notes.ts";
export type * from "../trace/trace.ts";

export interface RunOptions extends Overrides {
  /** Functions to call over plaintext gRPC: `host:port` by `functionRef` name. */
  readonly functions?: Readonly<Record<string, string>>;
}

/**
 * Runs a scenario, given as text by relative path, in a worker thread that is stopped at the time limits.
 * Rejects with a `ScenarioError` when the scenario cannot be loaded.
 */
export async function run(
  files: ReadonlyMap<string, string> | Readonly<Record<string, string>>,
  options: RunOptions = {},
): Promise<Trace> {
  const { functions = {}, world, crossplane } = options;
  const addresses = namedAddresses(Object.entries(functions).map(([name, address]) => `${name}=${address}`));
  const map = files instanceof Map ? files : new Map(Object.entries(files));
  return withEvaluation((evaluation) => evaluation.trace(map, { world, crossplane }, addresses), { embedded: true });
}
