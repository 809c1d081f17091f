import { FieldPathError, parseFieldPath } from "../../kube/field-path/syntax.ts";
import { type JsonObject, objectAt, own, type Path } from "../../kube/json.ts";
import type { PatchNote } from "../../trace/notes.ts";
import { cellOf, type Evidence, functionOf, observedIn, type StepRun } from "../evidence.ts";
import { meantPath } from "../field-hint.ts";
import { unappliedDefault } from "../fixes/nested-default.ts";
import type { Occurrence, Report } from "../occurrence.ts";
import { listed } from "../wording.ts";

const ENVIRONMENT = "apiextensions.crossplane.io/environment";

type Source = PatchNote["from"][number];

/** Only the last reconcile counts: until then, a patch that waits for a status is doing its job. */
export function* skippedPatch(evidence: Evidence): Generator<Occurrence> {
  for (const run of evidence.steps.filter((each) => each.run.standing && each.step.outcome === "stable")) {
    const { patches = [], withheld = [] } = run.final.notes ?? {};
    const heldBack = new Set(withheld.map(({ name }) => name));
    for (const patch of patches) {
      const skipped = patch.outcome === "no-source" || patch.outcome === "not-observed";
      if (!skipped || (patch.resource !== undefined && heldBack.has(patch.resource))) continue;
      yield {
        key: `${run.step.name} ${patch.resource} ${patch.index}`,
        standing: true,
        report: () => reportOf(evidence, run, patch),
      };
    }
  }
}

function sourceObject(run: StepRun, { object }: Source, resource = ""): JsonObject | undefined {
  const { observed, context } = run.final.request;
  if (object === "observed XR") return observed?.composite?.resource;
  return object === "environment" ? objectAt(context, ENVIRONMENT) : own(observedIn(run), resource)?.resource;
}

/** Empty for a path that does not parse, which a patch that never ran may have. */
function pathOf({ path }: Source): Path {
  try {
    return parseFieldPath(path);
  } catch (error) {
    if (error instanceof FieldPathError) return [];
    throw error;
  }
}

function respelt(run: StepRun, source: Source, resource?: string): string | undefined {
  const meant = meantPath(sourceObject(run, source, resource), pathOf(source));
  // A field that has a patch of its own is a neighbour, and not what this one was after.
  const taken = run.final.notes?.patches?.some(
    (patch) => patch.resource === resource && patch.from.some(({ path }) => path === meant),
  );
  return taken ? undefined : meant;
}

/** Why the source is missing, when that looks like a mistake. */
function mistakeIn(run: StepRun, { resource, to }: PatchNote, source: Source): string | undefined {
  const meant = respelt(run, source, resource);
  if (meant !== undefined) return `Did you mean ${meant}?`;
  if (source.object === "observed XR" && source.path.startsWith("status.atProvider") && to.path.startsWith("status."))
    return "To copy from the resource to the XR, set type: ToCompositeFieldPath.";
  const loader = run.run.steps.findLast((each) => functionOf(each)?.role === "loads the environment");
  if (source.object === "environment" && loader && run.run.steps.indexOf(loader) > run.run.steps.indexOf(run))
    return `Step "${loader.step.name}" loads the environment only afterwards, so move it before this one.`;
  return undefined;
}

function reportOf(evidence: Evidence, run: StepRun, patch: PatchNote): Report {
  const { resource, index, from, to, required, outcome, range } = patch;
  const missing = from.filter(({ value }) => value === undefined);
  const paths = listed(missing.map(({ path }) => path));
  const [source] = missing;
  const subject = resource === undefined ? `environment patch ${index}` : `patch ${index} of "${resource}"`;
  const cause =
    outcome === "not-observed"
      ? `the resource does not exist yet, so it has no ${paths}`
      : `the ${source?.object} has no ${paths}`;
  const exposed = required && outcome === "no-source" && from.every(({ object }) => object !== "observed resource");
  const unapplied = source?.object === "observed XR" ? unappliedDefault(evidence, run, pathOf(source)) : undefined;
  const mistake =
    unapplied?.text ??
    (source && mistakeIn(run, patch, source)) ??
    (exposed ? "Although the patch is Required, the resource already exists and is applied without it." : undefined);
  const unloaded = source?.object === "environment" && !sourceObject(run, source);
  const advice =
    mistake ?? (unloaded ? "No earlier step loads an environment: function-environment-configs does." : "");
  return {
    severity: mistake ? "warning" : "info",
    message: `Step "${run.step.name}" skips ${subject}, so ${to.path} is not set: ${cause}. ${advice}`.trim(),
    range,
    fixes: unapplied?.fixes,
    cell: cellOf(run, resource === undefined ? undefined : "desired", resource),
  };
}
