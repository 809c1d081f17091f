import { identityOf, qualifiedName } from "../../kube/identity.ts";
import { groupKind } from "../../kube/metadata.ts";
import { type Evidence, type ReconcileRun, writerOf } from "../evidence.ts";
import { type Occurrence, once } from "../occurrence.ts";

/** For each kind of XR, the kinds that it composes, each with the first resource of that kind. */
type Composes = Map<string, Map<string, { readonly run: ReconcileRun; readonly name: string }>>;

/** The kinds that lead from one kind to another, both included. */
function wayOf(composes: Composes, from: string, to: string, seen = new Set<string>()): string[] | undefined {
  if (from === to) return [to];
  if (seen.has(from)) return undefined;
  seen.add(from);
  for (const next of composes.get(from)?.keys() ?? []) {
    const way = wayOf(composes, next, to, seen);
    if (way) return [from, ...way];
  }
  return undefined;
}

/** Nesting that ends is fine. Here the run was stopped with XRs of the circle still waiting for their first reconcile. */
export function* endlessNesting({ reconciles, trace }: Evidence): Generator<Occurrence> {
  if (!trace.cutShort) return;
  const composes: Composes = new Map();
  const reconciled = new Set(reconciles.map(({ reconcile }) => `${groupKind(reconcile.xrKind)} ${reconcile.xr}`));
  const stillComing = new Set<string>();
  for (const run of reconciles) {
    const own = composes.get(groupKind(run.reconcile.xrKind)) ?? new Map();
    composes.set(groupKind(run.reconcile.xrKind), own);
    for (const [name, object] of Object.entries(run.reconcile.composed)) {
      const identity = identityOf(object);
      const kind = groupKind(identity);
      if (!own.has(kind)) own.set(kind, { run, name });
      if (!reconciled.has(`${kind} ${qualifiedName(identity)}`)) stillComing.add(kind);
    }
  }
  for (const [kind, own] of [...composes].reverse()) {
    for (const [composed, { run, name }] of own) {
      const way = wayOf(composes, composed, kind);
      if (!way?.some((each) => stillComing.has(each))) continue;
      const what =
        way.length === 1 ? `its own kind, as "${name}"` : `"${name}", a ${composed}, which leads back to ${kind}`;
      const { range, cell } = writerOf(run, name);
      const message = `${run.reconcile.xrKind.kind} composes ${what}, and each new XR did the same until the run was stopped. A cluster would go on. Compose another kind, or add a condition that ends it.`;
      yield once({ severity: "error", message, range, cell });
      return;
    }
  }
}
