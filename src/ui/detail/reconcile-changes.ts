import { type Json, jsonEqual } from "../../kube/json.ts";
import type { Pass, Reconcile, Step } from "../../trace/trace.ts";
import { receivedRow } from "../passes/received-row.ts";
import type { NamedChange } from "./change-list.tsx";

type Values = ReadonlyMap<string, Json | undefined>;

type Groups = Record<string, (reconcile: Reconcile) => Values | undefined>;

function finalPasses({ steps }: Reconcile): { step: Step; pass: Pass }[] {
  return steps.flatMap((step) => step.passes.slice(-1).map((pass) => ({ step, pass })));
}

function observed({ steps }: Reconcile): Values {
  const state = steps[0]?.passes[0]?.request.observed;
  const resources = Object.entries(state?.resources ?? {}).map(([name, { resource }]) => [name, resource] as const);
  return new Map([["the XR", state?.composite?.resource], ...resources]);
}

function required(reconcile: Reconcile): Values {
  const several = reconcile.steps.length > 1;
  return new Map(
    finalPasses(reconcile).flatMap(({ step, pass }) =>
      [...(receivedRow.entries(pass, step, 0) ?? [])].map(
        ([key, { value }]) => [several ? `${key} (${step.name})` : key, value] as const,
      ),
    ),
  );
}

function desired(reconcile: Reconcile): Values | undefined {
  const last = finalPasses(reconcile).at(-1)?.pass;
  if (!last || last.discarded) return undefined;
  const { composite, resources = {} } = last.response?.desired ?? {};
  return new Map([["the XR", composite], ...Object.entries(resources)]);
}

/** Observed state comes last, because it is the longest and mostly echoes the reconcile before. */
const GROUPS: Groups = {
  Outcome: ({ error }) => new Map([["error", error]]),
  Required: (reconcile) => (reconcile.steps.length > 0 ? required(reconcile) : undefined),
  Desired: desired,
  Observed: (reconcile) => (reconcile.steps.length > 0 ? observed(reconcile) : undefined),
};

/** Where no reconcile ran, only the objects can have changed. */
const DRIFT: Groups = { Composed: ({ composed }) => new Map(Object.entries(composed)) };

/** How the inputs and output of one reconcile differ from another's. `filter` drops what should not count. */
export function reconcileChanges(earlier: Reconcile, later: Reconcile, filter: (value: Json) => Json): NamedChange[] {
  return Object.entries(later.unheard ? DRIFT : GROUPS).flatMap(([group, read]) => {
    const [old, now] = [read(earlier), read(later)];
    if (!old || !now) return [];
    return [...new Set([...now.keys(), ...old.keys()])].flatMap((name): NamedChange[] => {
      const [before, after] = [old.get(name), now.get(name)];
      if (jsonEqual(before && filter(before), after && filter(after))) return [];
      const change = before === undefined ? "added" : after === undefined ? "removed" : "changed";
      return [{ group, name, change, before, after }];
    });
  });
}
