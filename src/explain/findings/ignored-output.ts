import { identityOf } from "../../kube/identity.ts";
import { type JsonObject, jsonEqual, objectAt, own, valueAt } from "../../kube/json.ts";
import {
  cellOf,
  desiredAfter,
  type Evidence,
  lastStep,
  observedIn,
  type StepRun,
  stepRange,
  writerOf,
} from "../evidence.ts";
import { quoteScalar } from "../fixes/quote.ts";
import { fieldLine, rangeOf } from "../lines.ts";
import { lasting, type Occurrence, once } from "../occurrence.ts";
import { listed } from "../wording.ts";
import { RESERVED_CONDITIONS } from "./leftover.ts";

/** The part of `ignored-input` that is about values which functions return and Crossplane does nothing with. */
export function* ignoredOutput({ reconciles, files }: Evidence): Generator<Occurrence> {
  for (const run of reconciles.filter(({ standing }) => standing)) {
    const last = lastStep(run);
    if (!last) continue;
    for (const step of run.steps) yield* ofStep(step);
    yield* connectionDetails(last);
    for (const [name, { resource = {} }] of Object.entries(desiredAfter(last))) {
      const why = ignoredField(last, name, resource);
      if (why === undefined) continue;
      const { path, ...report } = why;
      yield lasting(report.message, () => {
        const { range, cell } = writerOf(run, name);
        const line = fieldLine(files, range, path);
        const fixes = path[1] === "labels" ? quoteScalar([line], path[2]) : [];
        return { ...report, range: rangeOf(line) ?? range, cell, fixes };
      });
    }
  }
}

function* ofStep(run: StepRun): Generator<Occurrence> {
  const { request, response, notes } = run.final;
  const [before, after] = [request.desired?.composite, response?.desired?.composite];
  const step = `Step "${run.step.name}"`;
  const place = { severity: "warning", range: stepRange(run), cell: cellOf(run) } as const;

  const changes = (path: string[]): boolean =>
    [before, request.observed?.composite].every(
      (other) => !jsonEqual(valueAt(after?.resource, ...path), valueAt(other?.resource, ...path)),
    );
  const written = ["spec", "metadata"]
    .flatMap((part) => Object.keys(objectAt(after?.resource, part) ?? {}).map((key) => [part, key]))
    .filter(changes);
  if (written.length > 0) {
    const patches =
      notes?.patches?.filter(
        ({ to, outcome }) => outcome === "applied" && to.object === "desired XR" && !to.path.startsWith("status"),
      ) ?? [];
    const paths = patches.length > 0 ? patches.map(({ to }) => to.path) : written.map((path) => path.join("."));
    const message = `${step} writes ${listed(paths)} of the XR, which has no effect: Crossplane applies only the status of the desired XR.`;
    yield once({ ...place, message, range: patches[0]?.range ?? place.range });
  }
  if (before?.ready !== undefined && after?.ready === undefined) {
    yield once({
      ...place,
      message: `${step} rewrites the desired XR, which clears the readiness that an earlier step gave it. Set the XR's readiness in a later step.`,
    });
  }
  for (const { type = "" } of response?.conditions?.filter((condition) =>
    RESERVED_CONDITIONS.includes(condition.type ?? ""),
  ) ?? []) {
    yield once({
      ...place,
      message: `${step} returns the condition ${type}, which Crossplane skips because it sets that one itself.`,
    });
  }
}

function* connectionDetails(last: StepRun): Generator<Occurrence> {
  const keysAfter = ({ final }: StepRun): string[] =>
    Object.keys(final.response?.desired?.composite?.connectionDetails ?? {});
  const setter = last.run.steps.find((run) => keysAfter(run).length > 0);
  const modern = objectAt(last.final.request.observed?.composite?.resource, "spec", "crossplane") !== undefined;
  if (
    !setter ||
    !modern ||
    Object.values(desiredAfter(last)).some(({ resource }) => resource?.type === "connection.crossplane.io/v1alpha1")
  )
    return;
  const message = `The connection details that step "${setter.step.name}" sets (${listed(keysAfter(setter))}) have no effect: only a legacy XR has a connection Secret. Compose a Secret instead.`;
  yield once({ severity: "warning", message, range: stepRange(setter), cell: cellOf(setter) });
}

function ignoredField(
  last: StepRun,
  key: string,
  resource: JsonObject,
): { severity: "warning" | "info"; message: string; path: string[] } | undefined {
  const desired = identityOf(resource);
  const existing = own(observedIn(last), key)?.resource;
  const { namespace, kind, apiVersion } = identityOf(last.final.request.observed?.composite?.resource);
  const [label, value] =
    Object.entries(objectAt(resource, "metadata", "labels") ?? {}).find(
      ([, each]) => typeof (each ?? "") !== "string",
    ) ?? [];
  if (label !== undefined) {
    const message = `The label ${label} of "${key}" is ${JSON.stringify(value)}, which is not a string, so Crossplane drops all the labels that were written for it. Quote the value.`;
    return { severity: "warning", message, path: ["metadata", "labels", label] };
  }
  if (namespace !== "" && desired.namespace !== "" && desired.namespace !== namespace) {
    return {
      severity: "warning",
      message: `The namespace ${desired.namespace} of "${key}" has no effect: a namespaced XR composes only in its own, ${namespace}.`,
      path: ["metadata", "namespace"],
    };
  }
  if (existing && desired.name !== "" && desired.name !== identityOf(existing).name) {
    return {
      severity: "warning",
      message: `The name ${desired.name} of "${key}" has no effect: it already exists as ${identityOf(existing).name}, and keeps that name.`,
      path: ["metadata", "name"],
    };
  }
  if (Object.keys(objectAt(resource, "status") ?? {}).length === 0) return undefined;
  if (desired.kind === kind && desired.apiVersion === apiVersion) {
    const message = `The status of "${key}" does not reach the XR: with a resource name, this ${kind} is composed as another object. Remove the name to write the XR's own status.`;
    return { severity: "warning", message, path: ["status"] };
  }
  return {
    severity: "info",
    path: ["status"],
    message: `The status of "${key}" has no effect in a cluster, where the API server drops it, although render prints it.`,
  };
}
