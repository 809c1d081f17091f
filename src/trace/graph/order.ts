import { type Edge, type EdgeType, exists, type Graph, type Node, rootOf } from "./graph.ts";

/** Resources of one kind that come up together. */
export interface Group {
  readonly id: string;
  readonly members: readonly [Node, ...Node[]];
  /** Its place in the order. The XR's is 0, and that of the objects it requires is -1. */
  readonly stage: number;
  /** When its members turned Ready, or a nested XR was created. Absent if that never happened. */
  readonly at?: number;
}

/** All the edges between two groups. */
export interface Link {
  readonly from: Group;
  readonly to: Group;
  readonly type: EdgeType;
  readonly edges: readonly Edge[];
}

export interface Order {
  readonly groups: readonly Group[];
  readonly groupOf: ReadonlyMap<Node, Group>;
  readonly links: readonly Link[];
  /** The Usages that are edges, and so in no group. */
  readonly usages: readonly Node[];
}

interface Place {
  readonly at: number;
  /** How many others that came up at the same time it had to follow. */
  readonly depth: number;
}

const NEVER = Number.MAX_VALUE;

function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key) ?? [];
  lists.set(key, list);
  list.push(item);
}

function cameUp({ role, history }: Node): number {
  return history.find((change) => (role === "xr" ? exists(change) : change.state === "ready"))?.at ?? NEVER;
}

/** Walks the edges in order of dependence. What is left over is in a cycle, and keeps the depth that it has. */
function placesOf(nodes: readonly Node[], edges: readonly Edge[]): Map<Node, Place> {
  const places = new Map(nodes.map((node) => [node, { at: cameUp(node), depth: 0 }]));
  const pairs = [
    ...edges.filter(({ type }) => type !== "requires").map(({ from, to }) => [from, to] as const),
    ...nodes.flatMap((node) => (node.parent?.parent ? [[node.parent, node] as const] : [])),
  ].filter(([from, to]) => places.has(from) && places.get(from)?.at === places.get(to)?.at);
  const followers = new Map<Node, Node[]>();
  const awaited = new Map<Node, number>();
  for (const [from, to] of pairs) {
    append(followers, from, to);
    awaited.set(to, (awaited.get(to) ?? 0) + 1);
  }
  const free = nodes.filter((node) => !awaited.has(node));
  for (const node of free) {
    for (const follower of followers.get(node) ?? []) {
      const place = places.get(follower);
      if (place) place.depth = Math.max(place.depth, (places.get(node)?.depth ?? 0) + 1);
      awaited.set(follower, (awaited.get(follower) ?? 0) - 1);
      if (awaited.get(follower) === 0) free.push(follower);
    }
  }
  return places;
}

function groupsOf(root: Node, nodes: readonly Node[], edges: readonly Edge[]): Map<Node, Group> {
  const places = placesOf(
    nodes.filter((node) => node !== root && node.role !== "required"),
    edges,
  );
  const keyOf = (place: Place | undefined): string => `${place?.at} ${place?.depth}`;
  const sorted = [...places.values()].sort((a, b) => a.at - b.at || a.depth - b.depth);
  const stages = new Map([...new Set(sorted.map(keyOf))].map((key, index) => [key, index + 1]));
  const groups = new Map<string, Group & { members: [Node, ...Node[]] }>();
  const groupOf = new Map<Node, Group>();
  for (const node of nodes) {
    const parent = node.parent && groupOf.get(node.parent);
    const place = places.get(node);
    const stage = node.role === "required" ? (parent?.stage ?? 0) - 1 : (stages.get(keyOf(place)) ?? 0);
    const key = [parent?.id, node.role, stage, node.kind || node.id].join("\n");
    const at = place?.at === NEVER ? undefined : place?.at;
    const group = groups.get(key) ?? { id: node.id, members: [node], stage, at };
    if (groups.has(key)) group.members.push(node);
    groups.set(key, group);
    groupOf.set(node, group);
  }
  return groupOf;
}

/** One XR and all that is below it, in the order in which it comes up, with like resources folded. */
export function orderOf(graph: Graph, root: Node): Order {
  const own = graph.edges.filter(({ to }) => rootOf(to) === root);
  const usages = new Set(own.flatMap(({ via }) => via ?? []));
  const nodes = graph.nodes.filter((node) => rootOf(node) === root && !usages.has(node));
  const groupOf = groupsOf(root, nodes, own);
  const between = new Map<string, Edge[]>();
  const add = (edge: Edge): void => {
    const [from, to] = [groupOf.get(edge.from), groupOf.get(edge.to)];
    if (from && to && from !== to) append(between, `${from.id}\n${to.id}`, edge);
  };
  for (const edge of own) add(edge);
  for (const to of nodes)
    if (to.parent && to.role !== "required") add({ from: to.parent, to, type: "composes", label: "", range: to.range });
  const links = [...between.values()].flatMap((edges) => {
    const [first] = edges;
    const [from, to] = first ? [groupOf.get(first.from), groupOf.get(first.to)] : [];
    return first && from && to ? { from, to, type: first.type, edges } : [];
  });
  return {
    groups: [...new Set(groupOf.values())].sort((a, b) => a.stage - b.stage),
    groupOf,
    links,
    usages: [...usages],
  };
}

/** "vpc", or "Subnet ×6". */
export function titleOf({ members }: Group): string {
  return members.length === 1 ? members[0].name : `${members[0].kind} ×${members.length}`;
}
