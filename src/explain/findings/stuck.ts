import { printFieldPath } from "../../kube/field-path/syntax.ts";
import { displayName, identityOf } from "../../kube/identity.ts";
import { jsonEqual, own, valueAt } from "../../kube/json.ts";
import type { Read, SourceError } from "../../trace/notes.ts";
import {
  cellOf,
  desiredAfter,
  desiredBefore,
  type Evidence,
  earlierThan,
  functionOf,
  lastStep,
  observedIn,
  type StepRun,
  stepRange,
} from "../evidence.ts";
import { deliveredCount, isDeclared, lookupsOf } from "../lookups/lookups.ts";
import { valueRead } from "../missing-value.ts";
import type { Occurrence, Report } from "../occurrence.ts";
import { excerpt } from "../wording.ts";
import { errorsOf } from "./source-error.ts";
import { unreadableReferences } from "./unreadable-reference.ts";
import { waitingInCircles } from "./waiting-circle.ts";

/** For each kind of value that a step can fail over, the rest of the sentence "Step … fails", if only success brings it. */
const DEADLOCKS: Partial<Record<Read["from"], (run: StepRun, cause: Read) => string | undefined>> = {
  resource: (run, cause) => onAbsentResource(run, cause) ?? onOwnOutput(run, cause),
  connection: onAbsentResource,
  lookup: (run, cause) => onUndelivered(run, cause) ?? onOwnObject(run, cause),
  xr: onStatus,
};

export function* stuck(evidence: Evidence): Generator<Occurrence> {
  for (const run of evidence.steps.filter((each) => each.run.standing)) {
    const error = errorsOf(run).find(({ causes }) => causes?.length);
    if (error) yield { key: `${run.step.name} ${error.message}`, standing: true, report: () => reportOf(run, error) };
  }
  yield* waitingInCircles(evidence);
  yield* unreadableReferences(evidence);
}

function reportOf(run: StepRun, { causes = [], range }: SourceError): Report | undefined {
  const [why] = causes.flatMap((cause) => DEADLOCKS[cause.from]?.(run, cause) ?? []);
  if (why === undefined) return undefined;
  return {
    severity: "error",
    message: `Step "${run.step.name}" fails ${why}`,
    range: range ?? stepRange(run),
    cell: cellOf(run),
  };
}

function onAbsentResource(run: StepRun, { name }: Read): string | undefined {
  if (name === undefined ? Object.keys(observedIn(run)).length > 0 : own(observedIn(run), name)) return undefined;
  const state = own(desiredBefore(run), name ?? "") ? "is desired but does not exist yet" : "does not exist yet";
  const absent = name === undefined ? "no composed resource exists yet" : `"${name}" ${state}`;
  return `because ${absent}, and a failed pipeline applies nothing, so that never changes. Retrying cannot help: guard this line against a missing resource.`;
}

/** It fails on a value that the pipeline itself applied, and would have to apply again to correct. */
function onOwnOutput(run: StepRun, cause: Read): string | undefined {
  const { name = "", path } = cause;
  const value = valueRead(run, cause);
  if (value === undefined || typeof value === "object" || path[0] === "status") return undefined;
  const applied = [...earlierThan(run.run)].map(lastStep).find((last) => last !== undefined);
  if (!applied || !jsonEqual(valueAt(own(desiredAfter(applied), name)?.resource, ...path), value)) return undefined;
  return `on ${printFieldPath(path)} of "${name}", ${excerpt(JSON.stringify(value), 60)}, which this very pipeline applied and cannot correct while it fails. Retrying cannot help: make this line accept the value.`;
}

function onUndelivered(run: StepRun, { name }: Read): string | undefined {
  const { readsLookupsFrom = ["resources", "extraResources"], advice } = functionOf(run) ?? {};
  const { requiredResources: resources, extraResources } = run.final.request;
  if (name === undefined || run.step.passes.length > 1 || !isDeclared(run, name)) return undefined;
  // A function that reads only the old field does not see what Crossplane prefetched.
  if (readsLookupsFrom.some((field) => own({ resources, extraResources }[field], name))) return undefined;
  const cure = advice?.guardLookup ?? "guard this line against an empty lookup";
  return `on its first pass because it needs the requirement "${name}", which is fetched only after a pass that succeeds. Retrying cannot help: ${cure}.`;
}

/** It insists on finding an object that the same pipeline composes, in an earlier step or pass. */
function onOwnObject(run: StepRun, { name: key = "" }: Read): string | undefined {
  const selector = lookupsOf(run).get(key);
  if (!selector || deliveredCount(run.final, key) !== 0) return undefined;
  const desired = { ...desiredBefore(run), ...run.step.passes.at(-2)?.response?.desired?.resources };
  const labels = Object.entries(selector.matchLabels?.labels ?? {});
  for (const [name, { resource }] of Object.entries(desired)) {
    const identity = identityOf(resource);
    const isSelected =
      selector.matchName === undefined
        ? labels.every(([label, value]) => valueAt(resource, "metadata", "labels", label) === value)
        : selector.matchName === identity.name;
    if (
      !isSelected ||
      identity.kind !== selector.kind ||
      identity.apiVersion !== selector.apiVersion ||
      own(observedIn(run), name)
    )
      continue;
    return `because "${key}" does not find ${displayName(identity).trim()}, which this very pipeline composes as "${name}", and a failed pipeline applies nothing. Retrying cannot help: make the lookup optional.`;
  }
  return undefined;
}

function onStatus(run: StepRun, cause: Read): string | undefined {
  const [top, field] = cause.path;
  if (top !== "status") return undefined;
  if (field === "conditions")
    return "over the XR's own conditions, and a failed pipeline never makes the XR Ready. Retrying cannot help: let this line succeed whatever they say.";
  const depth = cause.path.findIndex(
    (_, index) => index > 0 && valueRead(run, { ...cause, path: cause.path.slice(0, index + 1) }) === undefined,
  );
  const value = valueRead(run, cause);
  if (value === undefined) {
    const path = printFieldPath(depth < 0 ? cause.path : cause.path.slice(0, depth + 1));
    return `because the XR has no ${path}, which only a pipeline that succeeds can write. Retrying cannot help: make the value optional.`;
  }
  return `on the XR's ${printFieldPath(cause.path)}, ${excerpt(JSON.stringify(value), 60)}, which only a pipeline that succeeds can rewrite. Retrying cannot help: make this line accept the value.`;
}
