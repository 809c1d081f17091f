import { memo } from "../../kube/memo.ts";
import type { Trace } from "../trace.ts";
import { guards, noted, prerequisites, references, usages, values } from "./edges.ts";
import type { Edge, Graph } from "./graph.ts";
import { Nodes } from "./nodes.ts";

const pairOf = ({ from, to }: Edge): string => `${from.id}\n${to.id}`;

export const graphOf = memo((trace: Trace): Graph => {
  const nodes = new Nodes(trace);
  const all = nodes.all;
  const shown = new Set(all);
  const edges = new Map<string, Edge>();
  const explained = new Set<string>();
  const add = (edge: Edge): void => {
    const key = `${pairOf(edge)}\n${edge.type}`;
    if (edge.from === edge.to || edges.has(key) || !shown.has(edge.from) || !shown.has(edge.to)) return;
    edges.set(key, edge);
    if (edge.type !== "usage" && edge.type !== "reference") explained.add(pairOf(edge));
  };
  for (const source of [references(all), prerequisites(all, nodes), noted(trace, nodes)])
    for (const edge of source) add(edge);
  // What is inferred adds nothing where a function has said as much.
  for (const source of [values(trace, all, nodes), guards(trace, nodes)])
    for (const edge of source) if (!explained.has(pairOf(edge))) add(edge);
  for (const edge of usages(all, nodes)) add(edge);
  return { nodes: all, edges: [...edges.values()] };
});
