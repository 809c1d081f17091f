import type { Files } from "../../kube/source.ts";
import type { Overrides } from "../../scenario/scenario.ts";
import { createEngine } from "../../worker/client.ts";
import { type FinishedRun, finish } from "../session/finish.ts";
import { historyOf } from "../session/reconciles.ts";
import { clock } from "../wording.ts";
import { type Contrast, contrasts, endContrasts } from "./first-difference.ts";

export type Side = Required<Overrides>;
export type Pair<T> = readonly [T, T];

/** Past this many reconciles without a difference, the search gives up and says so. */
export const MOST_COMPARED = 300;

export interface Comparison {
  readonly runs: Pair<FinishedRun>;
  readonly first?: Contrast & { readonly reconcile: number };
  /** In what the first XR ends up with. */
  readonly atEnd?: Contrast;
}

/** Its own, so that the run on the page is left alone. */
const engine = createEngine();

async function firstDifference(runs: Pair<FinishedRun>): Promise<Comparison["first"]> {
  const longest = Math.max(...runs.map(({ summary }) => summary.reconciles.length));
  for (let reconcile = 0; reconcile < Math.min(longest, MOST_COMPARED); reconcile++) {
    const [left, right] = await Promise.all(runs.map((run) => run.fetchReconcile(reconcile)));
    if (!left || !right) {
      const [a = "", b = ""] = [left, right].map((one) => (one ? `runs at ${clock(one.at)}` : "there is none"));
      return { reconcile, subject: "whether it happens", sides: [a, b] };
    }
    const [found] = contrasts(left, right);
    if (found) return { ...found, reconcile };
  }
  return undefined;
}

export async function compare(files: Files, [left, right]: Pair<Side>, signal: AbortSignal): Promise<Comparison> {
  const first = await finish(engine, files, left);
  signal.throwIfAborted();
  const runs = [first, await finish(engine, files, right)] as const;
  const [a, b] = await Promise.all(runs.map((run) => run.fetchReconcile(historyOf(run.summary, 0).at(-1) ?? 0)));
  const [atEnd] = a && b ? endContrasts(a, b) : [];
  return { runs, first: await firstDifference(runs), atEnd };
}

export function stopComparing(): void {
  engine.stop();
}
