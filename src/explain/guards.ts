import { identityOf } from "../kube/identity.ts";
import { own, without } from "../kube/json.ts";
import { isUsage } from "../kube/usage.ts";
import type { RunFunctionRequestJson } from "../protocol/messages.ts";
import { type Arrival, arrivalsIn } from "../trace/graph/arrivals.ts";
import type { Edge } from "../trace/graph/graph.ts";
import { graphOf } from "../trace/graph/index.ts";
import type { Guard } from "../trace/providers.ts";
import type { Reconcile } from "../trace/trace.ts";
import { type Evidence, writerOf } from "./evidence.ts";
import type { Probe } from "./probe.ts";

/** With more suspects than this, those of one kind are tried together. */
const MOST_TRIED_SINGLY = 4;

function suspectsOf({ changed }: Arrival, { composed }: Reconcile): string[][] {
  const names = [...changed.keys()].filter((name) => !isUsage(identityOf(own(composed, name))));
  const keyOf = (name: string): string =>
    names.length > MOST_TRIED_SINGLY ? identityOf(own(composed, name)).kind : name;
  return [...new Set(names.map(keyOf))].map((key) => names.filter((name) => keyOf(name) === key));
}

function asBefore(
  request: RunFunctionRequestJson,
  { changed }: Arrival,
  names: readonly string[],
): RunFunctionRequestJson {
  const earlier = names.flatMap((name) => {
    const resource = changed.get(name);
    return resource ? [[name, resource] as const] : [];
  });
  const resources = { ...without(request.observed?.resources ?? {}, ...names), ...Object.fromEntries(earlier) };
  return { ...request, observed: { ...request.observed, resources } };
}

/** Nothing says what it waited for, or its guard read several things, as one does that asks a map of what is ready. */
function isUnclear(name: string, causes: readonly Edge[]): boolean {
  const own = causes.filter(({ to }) => to.name === name);
  return own.length === 0 || own.filter(({ type }) => type === "guard").length > 1;
}

/**
 * A resource appeared just as several others changed, and nothing says which it waited for. Its step is run again with
 * each of them as it was before, which works alike in every language.
 */
export async function guardsOf({ trace, reconciles }: Evidence, probe: Probe): Promise<Guard[]> {
  const guards: Guard[] = [];
  for (const arrival of arrivalsIn(trace.reconciles).filter(({ changed }) => changed.size > 1)) {
    const run = reconciles[arrival.reconcile];
    if (run === undefined) continue;
    const { composed } = run.reconcile;
    const created = arrival.created.filter((name) => !isUsage(identityOf(own(composed, name))));
    const edges = created.length > 0 ? graphOf(trace).edges : [];
    const causes = edges.filter(
      ({ from, to, type }) =>
        type !== "usage" && arrival.changed.has(from.name) && to.parent?.reconciles.includes(run.index),
    );
    const writers = new Map(
      created.filter((name) => isUnclear(name, causes)).map((name) => [name, writerOf(run, name).step]),
    );
    const found: Guard[] = [];
    for (const step of new Set(writers.values())) {
      for (const waitedFor of step ? suspectsOf(arrival, run.reconcile) : []) {
        const response = step && (await probe.call(step, asBefore(step.final.request, arrival, waitedFor)));
        if (response === undefined) return guards;
        for (const [resource, writer] of writers)
          if (writer === step && !own(response.desired?.resources, resource))
            found.push({ reconcile: run.index, resource, waitedFor });
      }
    }
    guards.push(...found);
  }
  return guards;
}
