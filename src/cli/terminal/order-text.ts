import { formatDuration } from "../../kube/duration.ts";
import { graphOf } from "../../trace/graph/index.ts";
import { inventedNames } from "../../trace/graph/invented.ts";
import { type Group, type Order, orderOf, titleOf } from "../../trace/graph/order.ts";
import { groupStanding, standingAt } from "../../trace/graph/waiting.ts";
import type { Trace } from "../../trace/trace.ts";
import { columns, type Text } from "./columns.ts";
import { styled } from "./output.ts";

/** With more XRs than this, the rest only repeat it. */
const MOST_XRS = 10;
const MOST_NAMES = 12;

function rowOf(trace: Trace, order: Order, group: Group): Text[] {
  const { state, text } = groupStanding(order, group, (node) => standingAt(trace, node, trace.reconciles.length));
  const after = order.links
    .filter(({ to, type }) => to === group && type !== "composes" && type !== "requires")
    .map(({ from, edges }) => `${titleOf(from)} (${[...new Set(edges.map(({ type }) => type))].join(", ")})`);
  const [{ kind, role, parent }, second] = group.members;
  const notes = [second ? "" : kind, role === "required" ? "required" : "", parent?.parent ? `in ${parent.name}` : ""];
  return [
    { text: group.at === undefined ? "" : formatDuration(group.at) },
    { text: titleOf(group), style: "bold" },
    { text: notes.filter(Boolean).join(", "), style: "dim" },
    { text, style: state === "ready" ? "green" : state === "failed" ? "red" : "yellow" },
    { text: after.length > 0 ? `after ${after.join(", ")}` : "", style: "dim" },
  ];
}

function* inventedLines({ providers }: Trace): Generator<string> {
  const all = providers?.invented ?? [];
  const names = [...new Set(all.flatMap((each) => [...inventedNames(each), ...each.connectionDetails]))];
  const more = names.length > MOST_NAMES ? ` and ${names.length - MOST_NAMES} more` : "";
  if (names.length > 0)
    yield styled(
      `\nInvented by automatic providers: ${names.slice(0, MOST_NAMES).join(", ")}${more}. --json has the values.`,
      "dim",
    );
}

/** Each XR's resources in the order in which they come up, as the Resources view draws them. Nothing if there is none. */
export function* orderLines(trace: Trace, width: number): Generator<string> {
  const graph = graphOf(trace);
  const roots = graph.nodes.filter(({ parent }) => parent === undefined);
  for (const root of roots.slice(0, MOST_XRS)) {
    const order = orderOf(graph, root);
    const groups = order.groups.filter(({ members }) => members[0] !== root);
    if (!groups.some(({ stage }) => stage > (trace.providers ? 0 : 1))) continue;
    yield styled(`\nOrder of ${root.kind} ${root.name}`, "bold");
    const rows = groups.map((group) => rowOf(trace, order, group));
    if (order.usages.length > 0) rows.push([{ text: "" }, { text: `Usage ×${order.usages.length}`, style: "bold" }]);
    for (const line of columns(rows, width - 2)) yield `  ${line}`;
    if (root === roots[MOST_XRS - 1] && roots.length > MOST_XRS)
      yield styled(`\nThe order of ${roots.length - MOST_XRS} more XRs is not shown.`, "dim");
  }
  yield* inventedLines(trace);
}
