import { displayName, identityOf, qualifiedName } from "../../kube/identity.ts";
import { type JsonObject, mapValues, own } from "../../kube/json.ts";
import { compareBytes } from "../../kube/order.ts";
import type { ResultJson, RunFunctionResponseJson, StateJson } from "../../protocol/messages.ts";
import type { Fetch, KubeEvent, Pass, Reconcile, Step, Trace, Verdict } from "../../trace/trace.ts";
import { type LoggedCall, type LoggedRun, type LoggedStep, observedIn, readInspectorLog } from "./inspector-calls.ts";
import { inContext, missingEnd, missingSteps, type RunInContext } from "./inspector-gaps.ts";

const MOST_GAPS = 5;

const SOURCE =
  "These passes are from a pipeline inspector's log. It does not say which Crossplane version ran, what triggered a reconcile, or whether applying the result succeeded.";
const HIDDEN_PASSES =
  "Crossplane logs a step from outside its requirements loop, so a step that asked for something shows its first request and its final response as one pass. Turn the log into a scenario to see the passes between.";

function keysOf(record: object | undefined): string[] {
  return Object.keys(record ?? {}).sort(compareBytes);
}

function fatalOf(response: RunFunctionResponseJson | undefined): ResultJson | undefined {
  return response?.results?.find(({ severity }) => severity === "SEVERITY_FATAL");
}

/** What a pass asked for, as the next pass received it. */
function fetchedAfter({ response }: LoggedCall, { request }: LoggedCall): Fetch[] {
  const delivered = { extraResources: request.extraResources, resources: request.requiredResources };
  const resources = (["extraResources", "resources"] as const).flatMap((field) =>
    keysOf(response?.requirements?.[field]).map((key): Fetch => {
      const items = own(delivered[field], key)?.items ?? [];
      return { field, key, objects: items.map(({ resource }) => displayName(identityOf(resource))) };
    }),
  );
  return [
    ...resources,
    ...keysOf(response?.requirements?.schemas).map((key): Fetch => ({ field: "schemas", key, objects: [] })),
  ];
}

function lastVerdict({ request, response, error = "" }: LoggedCall, isFirst: boolean): Verdict {
  if (!response && error === "") return "not-logged";
  if (error.includes("requirements didn't stabilize")) return "too-many-passes";
  if (!response) return /^fetching (?:resources|schema) for /.test(error) ? "fetch-failed" : "call-failed";
  if (fatalOf(response)) return "fatal";
  if (!response.requirements) return isFirst ? "no-requirements" : "same-requirements";
  const { resources, extraResources, schemas } = response.requirements;
  const wasDelivered =
    !extraResources &&
    keysOf(resources).every((key) => own(request.requiredResources, key)) &&
    keysOf(schemas).every((key) => own(request.requiredSchemas, key));
  return isFirst && wasDelivered ? "already-delivered" : "same-requirements";
}

function passesOf({ calls }: LoggedStep): Pass[] {
  return calls.map((call, index) => {
    const { request, response } = call;
    const next = calls[index + 1];
    return {
      request,
      ...(response ? { response } : call.error !== undefined && { error: call.error }),
      cached: false,
      discarded: next !== undefined || call.error !== undefined || fatalOf(response) !== undefined,
      seededEmpty: [],
      prefetched: index === 0 ? keysOf(request.requiredResources) : [],
      fetched: next ? fetchedAfter(call, next) : [],
      verdict: next ? "requirements-changed" : lastVerdict(call, index === 0),
    };
  });
}

const OUTCOMES: Partial<Record<Verdict, Step["outcome"]>> = {
  "too-many-passes": "unstable",
  "fetch-failed": "error",
  "call-failed": "error",
  fatal: "fatal",
};

function stepOf(logged: LoggedStep): Step {
  const passes = passesOf(logged);
  const outcome = OUTCOMES[passes.at(-1)?.verdict ?? "call-failed"] ?? "stable";
  return { name: logged.name, functionRef: logged.functionRef, outcome, passes };
}

function errorOf({ name, passes }: Step): string | undefined {
  const last = passes.at(-1);
  const fatal = fatalOf(last?.response);
  if (fatal) return `cannot compose resources: pipeline step "${name}" returned a fatal result: ${fatal.message ?? ""}`;
  return last?.error && `cannot compose resources: cannot run Composition pipeline step "${name}": ${last.error}`;
}

function eventsOf({ name, passes }: Step): KubeEvent[] {
  return (passes.at(-1)?.response?.results ?? [])
    .filter(({ severity }) => severity !== "SEVERITY_FATAL")
    .map(({ severity, reason, message = "" }) => ({
      type: severity === "SEVERITY_NORMAL" ? "Normal" : "Warning",
      reason: reason || "ComposeResources",
      message: `Pipeline step "${name}": ${message}`,
    }));
}

function resourcesOf(state: StateJson | undefined): Record<string, JsonObject> {
  return mapValues(state?.resources ?? {}, ({ resource }) => resource ?? {});
}

/** The state after a reconcile is known only from the next one, so the last of an XR shows what was desired. */
function reconcileOf({ run, before, after: next }: RunInContext, start: number): Reconcile {
  const steps = run.steps.map(stepOf);
  const error = steps.map(errorOf).find(Boolean);
  const observed = observedIn(run);
  const final = steps.at(-1)?.passes.at(-1)?.response?.desired;
  const dropped = keysOf(observed.resources).filter((key) => !own(final?.resources, key));
  // With no other run to show how long the pipeline is, a later step may yet have desired them.
  const doubt =
    !error && !before && !next && dropped.length > 0
      ? `it does not show whether a step after ${steps.at(-1)?.name} desired ${dropped.join(", ")}`
      : undefined;
  const incomplete = missingEnd(run, before, next) ?? doubt;
  const isApplied = !error && incomplete === undefined;
  const desired = isApplied ? final : observed;
  const { apiVersion, kind, ...name } = identityOf(observed.composite?.resource);
  const at = (run.time - start) / 1000 || 0;
  return {
    at,
    end: at,
    xr: qualifiedName(name),
    xrKind: { apiVersion, kind },
    triggers: [],
    composition: run.composition,
    steps,
    error,
    composite: observedIn(next ?? run).composite?.resource ?? {},
    composed: resourcesOf(next ? observedIn(next) : desired),
    deleted: isApplied ? dropped : [],
    ...(incomplete !== undefined && { incomplete }),
    events: steps.flatMap(eventsOf),
  };
}

function gapsIn(runs: readonly LoggedRun[]): string[] {
  const gaps = runs.flatMap((run, index) => {
    const lost = run.steps.slice(0, -1).filter(({ calls }) => !calls.at(-1)?.response && !calls.at(-1)?.error);
    return [
      ...lost.map(
        ({ name }) =>
          `The response of step ${name} in reconcile ${index + 1} is missing from the log. The next step ran, so it did not fail.`,
      ),
      ...missingSteps(run).map((number) => `Step ${number} of reconcile ${index + 1} is missing from the log.`),
    ];
  });
  return gaps.length > MOST_GAPS
    ? [...gaps.slice(0, MOST_GAPS), `The log has ${gaps.length - MOST_GAPS} more gaps.`]
    : gaps;
}

/** The passes that a live cluster really ran. Throws an InputError. */
export function inspectorTrace(text: string): Trace {
  const { runs, omissions } = readInspectorLog(text);
  const start = runs[0]?.time ?? 0;
  const reconciles = inContext(runs).map((each) => reconcileOf(each, start));
  const hidesPasses = reconciles.some(({ steps }) =>
    steps.some(({ passes }) => passes.length === 1 && passes[0]?.verdict === "same-requirements"),
  );
  const assumptions = [SOURCE, ...(hidesPasses ? [HIDDEN_PASSES] : []), ...omissions, ...gapsIn(runs)];
  return {
    version: 1,
    crossplane: "v2.4",
    world: "cluster",
    reconciles,
    findings: [],
    assumptions,
  };
}
