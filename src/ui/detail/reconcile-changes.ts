import { type Json, jsonEqual } from "../../kube/json.ts";
import type { Pass, Reconcile, Step, Trace } from "../../trace/trace.ts";
import { receivedRow } from "../passes/received-row.ts";
import { historyOf } from "../session/reconciles.ts";
import { whyNoPipeline } from "../summary/headline.ts";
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

function connectionDetails({ steps }: Reconcile): Values {
  const state = steps[0]?.passes[0]?.request.observed;
  const resources = Object.entries(state?.resources ?? {}).map(([name, one]) => [name, one.connectionDetails] as const);
  return new Map([["the XR", state?.composite?.connectionDetails], ...resources]);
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

function byStep(read: (pass: Pass) => Json | undefined): (reconcile: Reconcile) => Values {
  return (reconcile) => new Map(finalPasses(reconcile).map(({ step, pass }) => [step.name, read(pass)]));
}

const outcome = ({ error }: Reconcile): Values => new Map([["error", error]]);
const composed = (reconcile: Reconcile): Values => new Map(Object.entries(reconcile.composed));

/** Observed state comes last, because it is the longest and mostly echoes the reconcile before. */
const OF_PIPELINE: Groups = {
  Outcome: outcome,
  "Input of step": byStep(({ request }) => request.input),
  "Credentials of step": byStep(({ request }) => request.credentials),
  Required: required,
  Desired: desired,
  "Context after step": byStep(({ response }) => response?.context),
  "Results of step": byStep(({ response }) => response?.results),
  "Conditions of step": byStep(({ response }) => response?.conditions),
  "Connection details of": connectionDetails,
  Observed: observed,
};

/** Where no pipeline ran, only the objects can have changed. */
const OF_OBJECTS: Groups = {
  Outcome: outcome,
  Stored: ({ composite }) => new Map([["the XR", composite ?? undefined]]),
  Composed: composed,
};

type Filter = (value: Json) => Json;

function changesIn(groups: Groups, earlier: Reconcile, later: Reconcile, filter: Filter): NamedChange[] {
  return Object.entries(groups).flatMap(([group, read]) => {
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

function sameness(reconcile: Reconcile): string {
  const passes = finalPasses(reconcile);
  if (passes.length === 0) return "No function was called, and the reconcile failed the same way as before.";
  if (passes.every(({ pass }) => pass.cached)) return "The response cache gave the same answer as before.";
  const ending = desired(reconcile) ? "returned the same" : "failed the same way";
  return `Uids and timestamps aside, the pipeline saw the same as before, and ${ending}.`;
}

export interface SinceLastTime {
  /** The index of the reconcile that it is compared with. */
  readonly against?: number;
  readonly changes: readonly NamedChange[];
  /** What the changes do not say. */
  readonly sentence: string;
}

/**
 * How a reconcile differs from the XR's last one. A pipeline is compared with the last pipeline that ran. `filter` drops
 * what should not count.
 */
export function sinceLastTime(trace: Trace, index: number, filter: Filter): SinceLastTime | undefined {
  const reconcile = trace.reconciles[index];
  if (!reconcile) return undefined;
  const before = historyOf(trace, index).filter((other) => other < index);
  const ranPipeline = (other: number): boolean => (trace.reconciles[other]?.steps.length ?? 0) > 0;
  const against = ranPipeline(index) ? before.findLast(ranPipeline) : before.at(-1);
  const earlier = trace.reconciles[against ?? -1];
  if (!ranPipeline(index)) {
    const groups = reconcile.unheard ? { Composed: composed } : OF_OBJECTS;
    const changes = earlier ? changesIn(groups, earlier, reconcile, filter) : [];
    return { against, changes, sentence: whyNoPipeline(reconcile) };
  }
  if (!earlier) return { changes: [], sentence: "The pipeline ran for the first time." };
  const changes = changesIn(OF_PIPELINE, earlier, reconcile, filter);
  if (reconcile.incomplete !== undefined || earlier.incomplete !== undefined)
    return { against, changes, sentence: "The log is incomplete, so more may differ." };
  const last = before.findLast((other) => !trace.reconciles[other]?.unheard) ?? index;
  if (last === against) return { against, changes, sentence: changes.length > 0 ? "" : sameness(reconcile) };
  return { against, changes, sentence: `The pipeline runs again, after it did not in reconcile ${last + 1}.` };
}
