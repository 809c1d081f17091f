import type { Files } from "../../kube/source.ts";
import type { Overrides } from "../../scenario/scenario.ts";
import type { Trace } from "../../trace/trace.ts";
import { background, traceOf } from "../session/engines.ts";
import { historyOf } from "../session/reconciles.ts";
import { clock } from "../wording.ts";
import { type Contrast, contrasts, endContrasts } from "./first-difference.ts";

export type Side = Required<Pick<Overrides, "crossplane" | "world">>;
export type Pair<T> = readonly [T, T];

/** Past this many reconciles without a difference, the search gives up and says so. */
export const MOST_COMPARED = 300;

export interface Comparison {
  readonly runs: Pair<Trace>;
  readonly first?: Contrast & { readonly reconcile: number };
  /** In what the first XR ends up with. */
  readonly atEnd?: Contrast;
}

function firstDifference(runs: Pair<Trace>): Comparison["first"] {
  const longest = Math.max(...runs.map(({ reconciles }) => reconciles.length));
  for (let reconcile = 0; reconcile < Math.min(longest, MOST_COMPARED); reconcile++) {
    const [left, right] = runs.map((run) => run.reconciles[reconcile]);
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
  const runs = [await traceOf(files, left, signal), await traceOf(files, right, signal)] as const;
  const [a, b] = runs.map((run) => run.reconciles[historyOf(run, 0).at(-1) ?? 0]);
  const [atEnd] = a && b ? endContrasts(a, b) : [];
  return { runs, first: firstDifference(runs), atEnd };
}

export function stopComparing(): void {
  background.stop();
}
