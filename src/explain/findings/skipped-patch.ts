import { getField } from "../../kube/field-path/access.ts";
import { isObject } from "../../kube/json.ts";
import type { PatchNote } from "../../trace/notes.ts";
import { cellOf, type Evidence, type StepRun } from "../evidence.ts";
import type { Claim, Sighting } from "../sighting.ts";
import { didYouMean } from "../spelling.ts";
import { listed } from "../wording.ts";

/** Only the last reconcile counts: until then, a patch that waits for a status is doing its job. */
export function* skippedPatch({ steps }: Evidence): Generator<Sighting> {
  for (const run of steps.filter((each) => each.run.standing)) {
    const { patches = [], withheld = [] } = run.final.notes ?? {};
    const heldBack = new Set(withheld.map(({ name }) => name));
    for (const patch of patches) {
      const skipped = patch.outcome === "no-source" || patch.outcome === "not-observed";
      if (!skipped || (patch.resource !== undefined && heldBack.has(patch.resource))) continue;
      yield {
        key: `${run.step.name} ${patch.resource} ${patch.index}`,
        standing: true,
        claim: () => claimFor(run, patch),
      };
    }
  }
}

/** A field of the XR that is spelt almost like the one that is missing. */
function hintFor({ final }: StepRun, { object, path }: PatchNote["from"][number]): string {
  const dot = path.lastIndexOf(".");
  if (!object.includes("XR") || dot < 0) return "";
  const parent = getField(final.request.observed?.composite?.resource ?? {}, path.slice(0, dot));
  return "value" in parent && isObject(parent.value) ? didYouMean(path.slice(dot + 1), Object.keys(parent.value)) : "";
}

function claimFor(run: StepRun, { resource, index, from, to, required, outcome, range }: PatchNote): Claim {
  const missing = from.filter(({ value }) => value === undefined);
  const paths = listed(missing.map(({ path }) => path));
  const hint = missing[0] ? hintFor(run, missing[0]) : "";
  const subject = resource === undefined ? `Environment patch ${index}` : `Patch ${index} of "${resource}"`;
  const cause =
    outcome === "not-observed"
      ? `the resource does not exist yet, so it has no ${paths}`
      : `the ${missing[0]?.object} has no ${paths}`;
  const exposed = required && outcome === "no-source" && from.every(({ object }) => !object.includes("resource"));
  const effect = exposed
    ? ` Although the patch is Required, the resource already exists and is applied without it.`
    : "";
  return {
    severity: exposed || hint ? "warning" : "info",
    message: `${subject} does not set ${to.path}: ${cause}.${effect}${hint}`,
    range,
    cell: cellOf(run, resource === undefined ? undefined : "desired", resource),
  };
}
