import { isObject, type Json, mapValues, own } from "../../kube/json.ts";
import { compareBytes, sortedEntries } from "../../kube/order.ts";
import type { ResourcesJson, RunFunctionRequestJson, StateJson } from "../../protocol/messages.ts";
import { cellOf, type Evidence, type StepRun, stepRange } from "../evidence.ts";
import { lookupRange } from "../lookups/lookups.ts";
import { type Occurrence, once } from "../occurrence.ts";
import type { Probe } from "../probe.ts";
import { agree, listed } from "../wording.ts";

/** A text that is the same for values that differ only in the order of lists, or of the words in a string. */
function unordered(value: Json | undefined): string {
  if (Array.isArray(value)) return `[${value.map(unordered).sort(compareBytes)}]`;
  if (isObject(value)) return `{${sortedEntries(value).map(([key, each]) => `${key}:${unordered(each)}`)}}`;
  return typeof value === "string"
    ? value
        .split(/[\s,;"[\]]+/)
        .sort(compareBytes)
        .join()
    : String(value);
}

function ordered(value: Json | undefined): string {
  return JSON.stringify(value, (_, each) => (isObject(each) ? Object.fromEntries(sortedEntries(each)) : each));
}

function changedParts(a: StateJson = {}, b: StateJson = {}, spell: (value: Json | undefined) => string): string[] {
  const names = [...new Set([...Object.keys(a.resources ?? {}), ...Object.keys(b.resources ?? {})])];
  const resources = names.filter(
    (name) => spell(own(a.resources, name)?.resource) !== spell(own(b.resources, name)?.resource),
  );
  return [
    ...resources.map((name) => `"${name}"`),
    ...(spell(a.composite?.resource) === spell(b.composite?.resource) ? [] : ["the XR's status"]),
  ];
}

function reversed(request: RunFunctionRequestJson, key: string): RunFunctionRequestJson {
  const turn = (delivered: Record<string, ResourcesJson> = {}) =>
    mapValues(delivered, (each, name) => (name === key ? { items: each.items?.toReversed() ?? [] } : each));
  return {
    ...request,
    requiredResources: turn(request.requiredResources),
    extraResources: turn(request.extraResources),
  };
}

/** The part of `order-dependent` that calls each step again with one lookup's objects reversed. */
export async function reordered(
  { steps, servesRequiredResources, trace }: Evidence,
  probe: Probe,
): Promise<Occurrence[]> {
  const trials = new Map<string, { run: StepRun; key: string }>();
  for (const run of steps.filter(({ step, final }) => step.outcome === "stable" && !final.notes?.impure?.length)) {
    for (const [key, { items = [] }] of Object.entries({
      ...run.final.request.extraResources,
      ...run.final.request.requiredResources,
    })) {
      const id = `${run.step.name} ${key}`;
      if (items.length > 1 && !trials.has(id)) trials.set(id, { run, key });
    }
  }
  const occurrences: Occurrence[] = [];
  for (const { run, key } of trials.values()) {
    const again = await probe.call(run, reversed(run.final.request, key));
    // Later versions sort by name, so a list that merely follows that order is stable there.
    const changed = again
      ? changedParts(run.final.response?.desired, again.desired, servesRequiredResources ? unordered : ordered)
      : [];
    if (changed.length === 0) continue;
    const risk = servesRequiredResources
      ? "Crossplane sorts them by namespace and name, so a new match can change the choice"
      : `Crossplane ${trace.crossplane} does not sort them`;
    const message = `${listed(changed)} ${agree(changed, "changes", "change")} when the objects of "${key}" are reordered in step "${run.step.name}". ${risk}: choose by a field, or narrow the selector.`;
    const range =
      run.final.notes?.reads?.find(({ name }) => name === key)?.range ?? lookupRange(run, key) ?? stepRange(run);
    occurrences.push(
      once({ severity: "warning", message: message.replace(/^the/, "The"), range, cell: cellOf(run, "received", key) }),
    );
  }
  return occurrences;
}
