import { useMemo } from "react";
import { create } from "zustand";
import { own } from "../../kube/json.ts";
import { type Edge, exists, type Node, rootOf, stateAt } from "../../trace/graph/graph.ts";
import { graphOf } from "../../trace/graph/index.ts";
import { type Order, orderOf } from "../../trace/graph/order.ts";
import { placeOf } from "../../trace/graph/place.ts";
import { edgesAt, type Standing, standingAt } from "../../trace/graph/waiting.ts";
import type { Trace } from "../../trace/trace.ts";
import { matcher } from "../primitives/filter.tsx";
import { selectCell, selectedResource, selectResource } from "../session/selecting.ts";
import { useSession } from "../session/store.ts";
import { useWorkspace } from "../workspace/store.ts";

/** What both the graph and the list show. */
export interface Scene {
  readonly trace: Trace;
  readonly order: Order;
  readonly selected: Node | undefined;
  /** Those that the selected one comes after, and those that come after it. */
  readonly related: ReadonlySet<Node>;
  standing(node: Node): Standing;
  edgesOf(node: Node): readonly Edge[];
  choose(node: Node): void;
}

/** Choosing a nested XR's resource selects a reconcile of that XR, which must not turn the picture's clock back. */
const useDetour = create<{ readonly trace?: Trace; readonly selected?: number; readonly shown?: number }>(() => ({}));

function choose(trace: Trace, node: Node, shown: number): void {
  const change = stateAt(node, shown);
  const moment =
    exists(change) || change.state === "withheld"
      ? shown
      : ((node.history.find(exists) ?? node.history[0])?.reconcile ?? shown);
  const { reconciles } = node.parent ?? node;
  const index = reconciles.findLast((each) => each <= moment) ?? reconciles[0] ?? 0;
  useDetour.setState({ trace, selected: index, shown: moment });
  if (node.role !== "required") {
    selectResource(node.parent ? node.name : "", index);
    return;
  }
  const edge = edgesAt(graphOf(trace))
    .get(node)
    ?.find(({ type }) => type === "requires");
  const step = trace.reconciles[index]?.steps.find(({ passes }) => {
    const { requiredResources, extraResources } = passes.at(-1)?.request ?? {};
    return own({ ...extraResources, ...requiredResources }, edge?.label ?? "");
  });
  selectCell({ reconcile: index, step: step?.name, row: "received", key: edge?.label });
  if (edge) revealEdge(edge);
}

export function revealEdge(edge: Edge): void {
  const range = placeOf(edge, useSession.getState().files);
  if (range) useWorkspace.getState().reveal(range);
}

/** The selected reconcile's XR, with all that is above and below it, as things stand after that reconcile. */
export function useScene(): Scene | undefined {
  const trace = useSession((session) => session.trace);
  const index = useSession((session) => session.reconcileIndex);
  const name = useSession(selectedResource);
  const lookup = useSession(({ selection }) => (selection.row === "received" ? selection.key : undefined));
  const shown = useDetour((detour) => (detour.trace === trace && detour.selected === index && detour.shown) || index);
  const graph = trace && graphOf(trace);
  const xr = useMemo(() => graph?.nodes.find(({ reconciles }) => reconciles.includes(index)), [graph, index]);
  const root = xr && rootOf(xr);
  const order = useMemo(() => graph && root && orderOf(graph, root), [graph, root]);

  return useMemo(() => {
    if (!trace || !graph || !order || !xr) return undefined;
    const edgesOf = (node: Node): readonly Edge[] => edgesAt(graph).get(node) ?? [];
    const composed = graph.nodes.find((node) => node.parent === xr && node.role !== "required" && node.name === name);
    const required = edgesOf(xr).find(({ type, label }) => type === "requires" && label === lookup)?.from;
    const selected = name === "" ? xr : (composed ?? required);
    return {
      trace,
      order,
      selected,
      related: new Set(selected && edgesOf(selected).flatMap(({ from, to }) => [from, to])),
      standing: (node) => standingAt(trace, node, shown),
      edgesOf,
      choose: (node) => choose(trace, node, shown),
    };
  }, [trace, graph, order, xr, name, lookup, shown]);
}

export function matches(node: Node, scene: Scene, filter: string): boolean {
  return matcher(filter)(`${node.name} ${node.kind} ${scene.standing(node).text}`);
}
