import { identityOf, type Kind, qualifiedName } from "../kube/identity.ts";
import type { JsonObject } from "../kube/json.ts";
import { controllerOf, groupKind, isTerminating } from "../kube/metadata.ts";
import type { Reconcile } from "../trace/trace.ts";

export interface Composed {
  readonly object: JsonObject;
  /** Its key in its own XR. */
  readonly name: string;
  /** Its XR's reconciles, in order. */
  readonly history: readonly Reconcile[];
}

export interface Composite {
  /** What goes in front of its resources' keys. */
  readonly prefix: string;
  readonly history: readonly Reconcile[];
  readonly last: Reconcile;
}

/** What a series of reconciles left in the cluster. */
export interface EndState {
  /** Parents come before their nested XRs. */
  readonly xrs: readonly Composite[];
  readonly resources: ReadonlyMap<string, Composed>;
}

const xrKey = (kind: Kind, name: string): string => `${groupKind(kind)} ${name}`;

/** With `named`, keys start with their top XR's name, which tells apart the resources of several. */
export function endState(reconciles: readonly Reconcile[], named: boolean): EndState {
  const histories = new Map<string, Reconcile[]>();
  for (const reconcile of reconciles) {
    const key = xrKey(reconcile.xrKind, reconcile.xr);
    const history = histories.get(key) ?? [];
    histories.set(key, history);
    history.push(reconcile);
  }

  const xrs: Composite[] = [];
  const resources = new Map<string, Composed>();
  function visit(key: string, prefix: string): void {
    const history = histories.get(key);
    const last = history?.at(-1);
    // Taken off the list, so that an XR which composes its own parent is visited once.
    if (!history || !last?.composite || !histories.delete(key)) return;
    xrs.push({ prefix, history, last });
    for (const [name, object] of Object.entries(last.composed).filter(([, each]) => !isTerminating(each))) {
      resources.set(prefix + name, { object, name, history });
      visit(xrKey(identityOf(object), qualifiedName(identityOf(object))), `${prefix}${name}/`);
    }
  }
  for (const [key, history] of [...histories]) {
    const { composite, xr, operation } = history.at(-1) ?? {};
    if (composite && (operation || !controllerOf(composite))) visit(key, named ? `${xr}/` : "");
  }
  return { xrs, resources };
}
