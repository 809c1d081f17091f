import type { Withheld } from "../../trace/notes.ts";
import type { Trace } from "../../trace/trace.ts";
import { historyOf } from "../session/reconciles.ts";
import { rendersIn } from "./rendering.ts";

/** When else in the run a withheld block renders: the nearest reconcile after this one, or else before it. */
export type WhenRendered =
  { readonly when: "later" | "earlier"; readonly index: number } | { readonly when: "never" | "unknown" };

export function whenRendered(block: Withheld, step: string, trace: Trace, from: number): WhenRendered {
  function renders(index: number): boolean {
    const pass = trace.reconciles[index]?.steps.find(({ name }) => name === step)?.passes.at(-1);
    return pass !== undefined && !pass.discarded && rendersIn(block, pass);
  }
  const history = historyOf(trace, from);
  const later = history.find((index) => index > from && renders(index));
  if (later !== undefined) return { when: "later", index: later };
  const earlier = history.findLast((index) => index < from && renders(index));
  if (earlier !== undefined) return { when: "earlier", index: earlier };
  return { when: trace.world === "cluster" && !trace.cutShort ? "never" : "unknown" };
}
