import { graphlib, layout } from "@dagrejs/dagre";
import type { Group, Link, Order } from "../../trace/graph/order.ts";

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export interface Layout {
  readonly width: number;
  readonly height: number;
  readonly boxes: ReadonlyMap<Group, Box>;
  /** The frames around groups that are packed in rows. */
  readonly frames: readonly Box[];
  readonly columns: readonly (Box & { readonly at?: number })[];
  /** As SVG paths. A link that others imply has none. */
  readonly paths: ReadonlyMap<Link, string>;
}

const NODE_HEIGHT = 42;
const MEMBER_HEIGHT = 24;
const MOST_MEMBERS_SHOWN = 8;
const GAP = { across: 44, down: 10, packed: 8 };
const MARGIN = { x: 12, y: 24 };
/** More dead ends than this, side by side after the same resources, are packed in rows. */
const MOST_UNPACKED = 5;

/** What the layout library places: one group, or a pack of them. */
interface Unit {
  readonly id: string;
  readonly stage: number;
  readonly groups: Group[];
}

/** Leaves out each link that is a short cut past others. */
function essential({ groups, links }: Order): Link[] {
  const leaving = new Map(groups.map((group): [Group, Link[]] => [group, []]));
  for (const link of links) if (link.from.stage < link.to.stage) leaving.get(link.from)?.push(link);
  const reach = new Map<Group, Set<Group>>();
  return groups.toReversed().flatMap((group) => {
    const reached = new Set<Group>();
    reach.set(group, reached);
    return (leaving.get(group) ?? [])
      .sort((a, b) => a.to.stage - b.to.stage)
      .filter(({ to }) => {
        if (reached.has(to)) return false;
        for (const each of [to, ...(reach.get(to) ?? [])]) reached.add(each);
        return true;
      });
  });
}

function unitsOf(groups: readonly Group[], links: readonly Link[]): Map<Group, Unit> {
  const leads = new Set(links.map(({ from }) => from));
  const sources = new Map<Group, string>();
  for (const { from, to, type } of links) sources.set(to, `${sources.get(to) ?? to.stage}\n${from.id} ${type}`);
  const packs = new Map<string, Unit>();
  for (const group of groups) {
    const id = (leads.has(group) ? undefined : sources.get(group)) ?? group.id;
    const pack = packs.get(id) ?? { id, stage: group.stage, groups: [] };
    packs.set(id, pack);
    pack.groups.push(group);
  }
  return new Map(
    [...packs.values()].flatMap((pack) =>
      pack.groups.map((group) => [group, pack.groups.length > MOST_UNPACKED ? pack : { ...group, groups: [group] }]),
    ),
  );
}

/** Each group's box within its unit, and the unit's size. */
function arrange(
  { groups }: Unit,
  width: number,
  heightOf: (group: Group) => number,
): { boxes: Box[]; width: number; height: number } {
  const padding = groups.length > 1 ? GAP.packed : 0;
  const across = Math.min(4, Math.ceil(groups.length / MOST_UNPACKED));
  const bottoms = Array.from({ length: across }, () => padding);
  const boxes = groups.map((group, index) => {
    const column = index % across;
    const box = {
      x: padding + column * (width + padding),
      y: bottoms[column] ?? 0,
      width,
      height: heightOf(group),
    };
    bottoms[column] = box.y + box.height + padding;
    return box;
  });
  return { boxes, width: padding + across * (width + padding), height: Math.max(...bottoms) };
}

function curve(points: readonly { readonly x: number; readonly y: number }[]): string {
  const parts = points.map(({ x, y }, index) => {
    const before = points[index - 1];
    if (before === undefined) return `M${x} ${y}`;
    const pull = x > before.x ? (x - before.x) / 2 : GAP.across;
    return `C${before.x + pull} ${before.y} ${x - pull} ${y} ${x} ${y}`;
  });
  return parts.join("");
}

const port = ({ y }: Box): number => y + NODE_HEIGHT / 2;

/** A link that has no route of its own goes straight from box to box. */
function directPath(from: Box, to: Box): string {
  return curve([
    { x: from.x + from.width, y: port(from) },
    { x: to.x, y: port(to) },
  ]);
}

/** Places the groups in a column for each stage. `unfolded` has the ids of those that list their members. */
export function layOut(order: Order, unfolded: ReadonlySet<string>, widthOf: (group: Group) => number): Layout {
  const widths = new Map<number, number>();
  for (const group of order.groups) widths.set(group.stage, Math.max(widths.get(group.stage) ?? 0, widthOf(group)));
  const heightOf = ({ id, members }: Group): number =>
    NODE_HEIGHT +
    (members.length > 1 && unfolded.has(id) ? Math.min(members.length, MOST_MEMBERS_SHOWN) * MEMBER_HEIGHT + 6 : 0);
  const links = essential(order);
  const unitOf = unitsOf(order.groups, links);
  const units = new Map(
    [...new Set(unitOf.values())].map((unit, index) => [
      unit,
      { name: `n${index}`, ...arrange(unit, widths.get(unit.stage) ?? 0, heightOf) },
    ]),
  );
  const nameOf = (group: Group): string => units.get(unitOf.get(group) ?? { ...group, groups: [] })?.name ?? "";

  const graph = new graphlib.Graph();
  graph.setGraph({
    rankdir: "LR",
    ranker: "tight-tree",
    ranksep: GAP.across,
    nodesep: GAP.down,
    edgesep: 8,
    marginx: MARGIN.x,
    marginy: MARGIN.y,
  });
  for (const { name, width, height } of units.values()) graph.setNode(name, { width, height });
  // The links that leave one node cross a column in one lane, so that they read as a tree.
  const lanesOf = ({ from, to, type }: Link): string[] =>
    Array.from({ length: to.stage - from.stage - 1 }, (_, i) => `${nameOf(from)} ${type} ${i}`);
  for (const link of links) {
    for (const lane of lanesOf(link)) graph.setNode(lane, { width: 1, height: 1 });
    const stops = [nameOf(link.from), ...lanesOf(link), nameOf(link.to)];
    for (const [i, stop] of stops.slice(1).entries()) graph.setEdge(stops[i] ?? stop, stop, {});
  }
  layout(graph);

  const boxes = new Map<Group, Box>();
  const outer = new Map<Group, Box>();
  const columns = new Map<number, Box & { at?: number }>();
  for (const [{ groups, stage }, { name, width, height, boxes: inner }] of units) {
    const { x: middle = 0, y: centre = 0 } = graph.node(name);
    const frame = { x: middle - width / 2, y: centre - height / 2, width, height };
    for (const [index, group] of groups.entries()) {
      const box = inner[index] ?? frame;
      boxes.set(group, { ...box, x: frame.x + box.x, y: frame.y + box.y });
      outer.set(group, frame);
    }
    if (width > (columns.get(stage)?.width ?? 0)) columns.set(stage, { ...frame, at: groups[0]?.at });
  }

  const paths = new Map<Link, string>();
  for (const link of links) {
    const [from, to] = [outer.get(link.from), outer.get(link.to)];
    if (!from || !to) continue;
    const across = lanesOf(link).flatMap((lane, i) => {
      const [column, { y = 0 }] = [columns.get(link.from.stage + i + 1), graph.node(lane)];
      return column ? [column.x, column.x + column.width].map((x) => ({ x, y })) : [];
    });
    const entry =
      to.height > heightOf(link.to) ? Math.min(to.y + to.height / 2, Math.max(port(to), port(from))) : port(to);
    paths.set(link, curve([{ x: from.x + from.width, y: port(from) }, ...across, { x: to.x, y: entry }]));
  }
  for (const link of order.links) {
    const [from, to] = [boxes.get(link.from), boxes.get(link.to)];
    if (from && to && link.from.stage >= link.to.stage) paths.set(link, directPath(from, to));
  }
  const { width = 0, height = 0 } = graph.graph();
  const frames = [
    ...new Set([...outer].filter(([group]) => (unitOf.get(group)?.groups.length ?? 0) > 1).map(([, box]) => box)),
  ];
  return { width, height, boxes, frames, columns: [...columns.values()].sort((a, b) => a.x - b.x), paths };
}
