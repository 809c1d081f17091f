import { type JsonObject, jsonEqual, own } from "../../kube/json.ts";
import type { ResourceJson } from "../../protocol/messages.ts";
import type { Reconcile } from "../trace.ts";
import { awaitsReference } from "./nodes.ts";

/** A reconcile, other than its XR's first, that created resources. */
export interface Arrival {
  readonly reconcile: number;
  readonly created: readonly string[];
  /** The XR's other resources that had just changed or appeared, each as the pipeline saw it before. */
  readonly changed: ReadonlyMap<string, ResourceJson | undefined>;
}

const observedIn = ({ steps }: Reconcile): Readonly<Record<string, ResourceJson>> | undefined =>
  steps[0]?.passes[0] && (steps[0].passes[0].request.observed?.resources ?? {});

function reported(observed: ResourceJson | undefined): JsonObject | undefined {
  if (observed === undefined) return undefined;
  const { resource = {}, connectionDetails } = observed;
  return { status: awaitsReference(resource) ? null : (resource.status ?? null), details: { ...connectionDetails } };
}

function changesBetween(before: Reconcile, after: Reconcile): Arrival["changed"] {
  const earlier = observedIn(before);
  const changed = Object.entries(observedIn(after) ?? {}).filter(
    ([name, now]) => !jsonEqual(reported(own(earlier, name)), reported(now)),
  );
  return new Map(changed.map(([name]) => [name, own(earlier, name)]));
}

/** What a resource reports may reach another only in the next reconcile, by way of the XR's status. */
export function arrivalsIn(reconciles: readonly Reconcile[]): Arrival[] {
  const histories = new Map<string, Reconcile[]>();
  return reconciles.flatMap((reconcile, index) => {
    if (observedIn(reconcile) === undefined) return [];
    const key = `${reconcile.xrKind.kind} ${reconcile.xr}`;
    const [last, beforeLast] = histories.get(key) ?? [];
    histories.set(key, last ? [reconcile, last] : [reconcile]);
    const created = last ? Object.keys(reconcile.composed).filter((name) => !own(last.composed, name)) : [];
    if (!last || created.length === 0) return [];
    const changed = changesBetween(last, reconcile);
    const isEcho = changed.size === 0 && beforeLast && last.at === reconcile.at;
    return { reconcile: index, created, changed: isEcho ? changesBetween(beforeLast, last) : changed };
  });
}
