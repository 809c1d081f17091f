import { isObject, type Json, mapValues, own } from "../../kube/json.ts";
import { compareBytes, sortedEntries } from "../../kube/order.ts";
import type { ResourcesJson, RunFunctionRequestJson, StateJson } from "../../protocol/messages.ts";
import { cellOf, type Evidence, type StepRun, stepRange } from "../evidence.ts";
import { lookupRange } from "../lookups/lookups.ts";
import type { Probe } from "../probe.ts";
import { once, type Sighting } from "../sighting.ts";
import { listed, quoted } from "../wording.ts";

/** What the trace alone shows: the clock, randomness, and v1.20's unreliable comparison. */
export function* orderDependent({ steps, trace, servesRequiredResources }: Evidence): Generator<Sighting> {
  const lastWrote = new Map<string, number>();
  for (const { run } of steps) if (run.reconcile.controller?.wrote) lastWrote.set(run.lane, run.index);

  for (const run of steps) {
    const { impure = [] } = run.final.notes ?? {};
    const [first] = impure;
    if (first) {
      const names = listed([...new Set(impure.map(({ name }) => name))]);
      const churns =
        trace.timeline?.some(({ type }) => type === "breaker") ||
        trace.cutShort !== undefined ||
        (run.run.standing && lastWrote.get(run.run.lane) === run.run.index);
      const effect = churns
        ? "so each reconcile changes something and wakes the XR again"
        : "so its output can differ from one reconcile to the next";
      const message = `Step "${run.step.name}" uses the clock or randomness (${names}), ${effect}. Once a value is observed, reuse it.`;
      yield {
        key: message,
        standing: true,
        claim: () => ({ severity: churns ? "warning" : "info", message, range: first.range, cell: cellOf(run) }),
      };
    }

    const selectors = Object.entries(run.final.response?.requirements?.resources ?? {});
    const [key, only] = selectors[0] ?? [];
    if (
      servesRequiredResources ||
      key === undefined ||
      (selectors.length < 2 && Object.keys(only?.matchLabels?.labels ?? {}).length < 2)
    )
      continue;
    const message = `A real Crossplane ${trace.crossplane} may not settle step "${run.step.name}": it compares ${quoted(selectors.map(([name]) => name))} as bytes whose order is random, so it takes 2 to 6 calls and sometimes fails. One key with at most one label is safe.`;
    yield once({ severity: "warning", message, range: lookupRange(run, key), cell: cellOf(run, "requirements", key) });
  }
}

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

/** Calls each step again with one lookup's objects reversed. */
export async function reordered(
  { steps, servesRequiredResources, trace }: Evidence,
  probe: Probe,
): Promise<Sighting[]> {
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
  const sightings: Sighting[] = [];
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
    const message = `${listed(changed)} changes when the objects of "${key}" are reordered in step "${run.step.name}". ${risk}: choose by a field, or narrow the selector.`;
    const range =
      run.final.notes?.reads?.find(({ name }) => name === key)?.range ?? lookupRange(run, key) ?? stepRange(run);
    sightings.push(
      once({ severity: "warning", message: message.replace(/^the/, "The"), range, cell: cellOf(run, "received", key) }),
    );
  }
  return sightings;
}
