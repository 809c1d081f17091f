import { FieldPathError, parseFieldPath } from "../../kube/field-path/syntax.ts";
import { type JsonObject, objectAt, own } from "../../kube/json.ts";
import type { PatchNote } from "../../trace/notes.ts";
import { cellOf, type Evidence, observedIn, type StepRun } from "../evidence.ts";
import { meantPath } from "../field-hint.ts";
import type { Occurrence, Report } from "../occurrence.ts";
import { listed } from "../wording.ts";

const ENVIRONMENT = "apiextensions.crossplane.io/environment";

type Source = PatchNote["from"][number];

/** Only the last reconcile counts: until then, a patch that waits for a status is doing its job. */
export function* skippedPatch({ steps }: Evidence): Generator<Occurrence> {
  for (const run of steps.filter((each) => each.run.standing && each.step.outcome === "stable")) {
    const { patches = [], withheld = [] } = run.final.notes ?? {};
    const heldBack = new Set(withheld.map(({ name }) => name));
    for (const patch of patches) {
      const skipped = patch.outcome === "no-source" || patch.outcome === "not-observed";
      if (!skipped || (patch.resource !== undefined && heldBack.has(patch.resource))) continue;
      yield {
        key: `${run.step.name} ${patch.resource} ${patch.index}`,
        standing: true,
        report: () => reportOf(run, patch),
      };
    }
  }
}

function sourceObject(run: StepRun, { object }: Source, resource = ""): JsonObject | undefined {
  const { observed, context } = run.final.request;
  if (object.includes("XR")) return observed?.composite?.resource;
  return object.includes("environment") ? objectAt(context, ENVIRONMENT) : own(observedIn(run), resource)?.resource;
}

function respelt(run: StepRun, source: Source, resource?: string): string | undefined {
  try {
    const meant = meantPath(sourceObject(run, source, resource), parseFieldPath(source.path));
    // A field that has a patch of its own is a neighbour, and not what this one was after.
    const taken = run.final.notes?.patches?.some(
      (patch) => patch.resource === resource && patch.from.some(({ path }) => path === meant),
    );
    return taken ? undefined : meant;
  } catch (error) {
    if (error instanceof FieldPathError) return undefined;
    throw error;
  }
}

/** Why the source is missing, when that looks like a mistake. */
function mistakeIn(run: StepRun, { resource, to }: PatchNote, source: Source): string | undefined {
  const meant = respelt(run, source, resource);
  if (meant !== undefined) return `Did you mean ${meant}?`;
  if (source.object.includes("XR") && source.path.startsWith("status.atProvider") && to.path.startsWith("status."))
    return "To copy from the resource to the XR, set type: ToCompositeFieldPath.";
  const loader = run.run.steps.findLast(({ step }) => step.builtIn === "function-environment-configs");
  if (source.object.includes("environment") && loader && run.run.steps.indexOf(loader) > run.run.steps.indexOf(run))
    return `Step "${loader.step.name}" loads the environment only afterwards, so move it before this one.`;
  return undefined;
}

function reportOf(run: StepRun, patch: PatchNote): Report {
  const { resource, index, from, to, required, outcome, range } = patch;
  const missing = from.filter(({ value }) => value === undefined);
  const paths = listed(missing.map(({ path }) => path));
  const [source] = missing;
  const subject = resource === undefined ? `environment patch ${index}` : `patch ${index} of "${resource}"`;
  const cause =
    outcome === "not-observed"
      ? `the resource does not exist yet, so it has no ${paths}`
      : `the ${source?.object} has no ${paths}`;
  const exposed = required && outcome === "no-source" && from.every(({ object }) => !object.includes("resource"));
  const mistake =
    (source && mistakeIn(run, patch, source)) ??
    (exposed ? "Although the patch is Required, the resource already exists and is applied without it." : undefined);
  const unloaded = source?.object.includes("environment") && !sourceObject(run, source);
  const advice =
    mistake ?? (unloaded ? "No earlier step loads an environment: function-environment-configs does." : "");
  return {
    severity: mistake ? "warning" : "info",
    message: `Step "${run.step.name}" skips ${subject}, so ${to.path} is not set: ${cause}. ${advice}`.trim(),
    range,
    cell: cellOf(run, resource === undefined ? undefined : "desired", resource),
  };
}
