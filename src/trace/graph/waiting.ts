import { identityOf } from "../../kube/identity.ts";
import { memo } from "../../kube/memo.ts";
import type { Trace } from "../trace.ts";
import { type Edge, type Graph, type Node, type State, stateAt } from "./graph.ts";
import { graphOf } from "./index.ts";
import { objectKey } from "./nodes.ts";
import { type Group, type Order, titleOf } from "./order.ts";

export interface Standing {
  readonly state: State | "waiting";
  /** A phrase, such as "ready" or "waits for vpc". */
  readonly text: string;
  readonly awaited?: readonly Node[];
}

/** The most pressing first. */
const PRESSING: readonly Standing["state"][] = [
  "failed",
  "waiting",
  "deleting",
  "unready",
  "withheld",
  "future",
  "ready",
  "gone",
];

const TEXTS: Record<State, string> = {
  future: "not created yet",
  withheld: "left out",
  unready: "not ready",
  ready: "ready",
  failed: "failed",
  deleting: "being deleted",
  gone: "deleted",
};

/** Each node's edges, in both directions. */
export const edgesAt = memo(({ edges }: Graph): ReadonlyMap<Node, readonly Edge[]> => {
  const lists = new Map<Node, Edge[]>();
  for (const edge of edges) {
    for (const node of [edge.from, edge.to]) {
      if (!lists.has(node)) lists.set(node, []);
      lists.get(node)?.push(edge);
    }
  }
  return lists;
});

/** For each object, the first of its references that nothing satisfies. */
const brokenReferences = memo(({ providers }: Trace) => {
  const broken = (providers?.unresolved ?? []).filter(({ found }) => found === undefined);
  return new Map(broken.toReversed().map((reference) => [objectKey(reference.object), reference]));
});

function waitsFor(names: readonly string[]): string {
  const [first, ...rest] = new Set(names);
  return `waits for ${rest.length > 1 ? `${first} and ${rest.length} more` : [first, ...rest].join(" and ")}`;
}

/** How a node stands after a reconcile, and what it is waiting for. */
export function standingAt(trace: Trace, node: Node, reconcile: number): Standing {
  const { state, why } = stateAt(node, reconcile);
  const edges = edgesAt(graphOf(trace)).get(node) ?? [];
  if (node.role === "required" && state !== "ready") return { state, text: "not found" };
  if (node.role === "required") return { state, text: "found" };
  if (state === "failed") return { state, text: why ?? TEXTS.failed };
  if (state === "deleting" || state === "ready" || state === "gone") return { state, text: TEXTS[state] };

  const isCreated = state === "unready";
  const awaited = edges
    .filter(({ to, type }) => to === node && type !== "requires" && (type !== "usage" || !isCreated))
    .map(({ from }) => from)
    .filter((from) => stateAt(from, reconcile).state !== "ready");
  const shownAs = isCreated ? "waiting" : state;
  const broken = isCreated && node.object && brokenReferences(trace).get(objectKey(identityOf(node.object)));
  if (broken)
    return { state: shownAs, text: `${broken.path.findLast((key) => typeof key === "string")} finds nothing` };
  if (awaited.length > 0) return { state: shownAs, text: waitsFor(awaited.map(({ name }) => name)), awaited };
  if (why !== undefined) return { state, text: `waits for ${why}` };
  return { state, text: TEXTS[state] };
}

/** A fold stands as its worst members do. Where they wait for different things, it names the folds of those. */
export function groupStanding({ groupOf }: Order, { members }: Group, standingOf: (node: Node) => Standing): Standing {
  const all = members.map(standingOf);
  const state = PRESSING.find((each) => all.some((standing) => standing.state === each)) ?? "gone";
  const worst = all.filter((standing) => standing.state === state);
  const texts = [...new Set(worst.map(({ text }) => text))];
  const folds = worst.flatMap(({ awaited = [] }) => awaited.flatMap((node) => groupOf.get(node) ?? []));
  const cause = worst.find(({ awaited }) => awaited === undefined)?.text;
  const text = texts.length > 1 ? (cause ?? waitsFor(folds.map(titleOf))) : (texts[0] ?? "");
  const ready = all.filter((standing) => standing.state === "ready").length;
  if (ready === 0 || ready === all.length) return { state, text };
  return { state, text: `${ready} of ${all.length} ready${state === "ready" ? "" : `, ${worst.length} ${text}`}` };
}
