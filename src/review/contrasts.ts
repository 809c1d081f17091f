import { conditionOf } from "../kube/conditions.ts";
import { own } from "../kube/json.ts";
import type { Reconcile } from "../trace/trace.ts";
import type { Composed, Composite, EndState } from "./end-state.ts";
import { definitionOf } from "./places.ts";
import type { Contrast } from "./review.ts";

const counted = (count: number, one: string, many: string): string => `${count} ${count === 1 ? one : many}`;

function* shared<T>(before: ReadonlyMap<string, T>, after: ReadonlyMap<string, T>): Generator<[string, T, T]> {
  for (const [key, now] of after) {
    const old = before.get(key);
    if (old !== undefined) yield [key, old, now];
  }
}

function xrsOf(before: EndState, after: EndState): [string, Composite, Composite][] {
  const byPrefix = ({ xrs }: EndState): Map<string, Composite> => new Map(xrs.map((xr) => [xr.prefix, xr]));
  return [...shared(byPrefix(before), byPrefix(after))];
}

const differs = ({ before, after }: Contrast): boolean => before !== after;

function stateOf({ last }: Composite): string {
  if (last.error !== undefined) return "failing";
  return conditionOf(last.composite, "Ready")?.status === "True" ? "Ready" : "not Ready";
}

/** The XRs that end in another state. */
export function readinessContrasts(before: EndState, after: EndState): Contrast[] {
  return xrsOf(before, after)
    .filter(([, , now]) => now.last.operation === undefined)
    .map(([, old, now]) => ({
      subject: `${now.last.xrKind.kind} ${now.last.xr} ends`,
      before: stateOf(old),
      after: stateOf(now),
    }))
    .filter((contrast) => differs(contrast) && contrast.after !== "failing");
}

function createdAt({ name, history }: Composed): string {
  return `at ${Math.round(history.find(({ composed }) => own(composed, name))?.at ?? 0)}s`;
}

/** When resources come to exist, in two runs on the simulated clock. */
export function timingContrasts(before: EndState, after: EndState): Contrast[] {
  return [...shared(before.resources, after.resources)]
    .map(([key, old, now]) => ({
      subject: `${key} is created`,
      before: createdAt(old),
      after: createdAt(now),
      range: definitionOf(now.name, now.history),
    }))
    .filter(differs);
}

function passesByStep({ steps }: Reconcile): Map<string, string> {
  return new Map(steps.map(({ name, passes }) => [name, counted(passes.length, "pass", "passes")]));
}

/** How often each step's function is called in an XR's first reconcile, and in its last if both have a later one. */
export function passContrasts(before: EndState, after: EndState): Contrast[] {
  return xrsOf(before, after).flatMap(([prefix, ...sides]) => {
    const [old = [], now = []] = sides.map(({ history }) => history.filter(({ steps }) => steps.length > 0));
    const moments = Math.min(old.length, now.length) > 1 ? { first: 0, last: -1 } : { first: 0 };
    return Object.entries(moments).flatMap(([moment, index]) => {
      const [a, b] = [old.at(index), now.at(index)];
      return [...(a && b ? shared(passesByStep(a), passesByStep(b)) : [])]
        .map(([step, before, after]) => ({
          subject: `step ${prefix}${step}, in the ${moment} reconcile`,
          before,
          after,
        }))
        .filter(differs);
    });
  });
}
