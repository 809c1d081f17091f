import { own, valueAt } from "../../kube/json.ts";
import type { SourceError } from "../../trace/notes.ts";
import { cellOf, desiredBefore, type Evidence, observedIn, type StepRun, stepRange } from "../evidence.ts";
import { linesOf } from "../fixes/lines.ts";
import { deliveredCount } from "../lookups/lookups.ts";
import { once, type Sighting } from "../sighting.ts";
import { errorsOf } from "./source-error.ts";

/** How CUE, HCL and templates spell a composed resource, and a field of the XR's status. */
const COMPOSED = /(?:observedResources|req\.resources?|observed\.resources)(?:\.|\[?\s*")([\w-]+)/;
const XR_STATUS = /(?:composite(?:\.resource)?\.|"|\s)status\.([\w-]+)/;

export function* stuck(evidence: Evidence): Generator<Sighting> {
  for (const run of evidence.steps.filter((each) => each.run.standing)) {
    const [error] = errorsOf(run);
    const why = error && !error.unparsed ? deadlockIn(evidence, run, error) : undefined;
    if (why === undefined) continue;
    yield once({
      severity: "error",
      message: `Step "${run.step.name}" fails ${why}`,
      range: error?.range ?? stepRange(run),
      cell: cellOf(run),
    });
  }
}

function deadlockIn({ files }: Evidence, run: StepRun, error: SourceError): string | undefined {
  const { notes, request } = run.final;
  const text = `${linesOf(files, error.range)[0]?.text ?? ""} ${error.message}`;

  const read = [...(error.reads ?? []).map(({ resource }) => resource?.name), COMPOSED.exec(text)?.[1]];
  const absent = read.find((name) => name !== undefined && !own(observedIn(run), name));
  if (absent !== undefined) {
    const state = own(desiredBefore(run), absent) ? "is desired but does not exist yet" : "does not exist yet";
    return `because "${absent}" ${state}, and a failed pipeline applies nothing, so it never will. Retrying cannot help: guard this line against a missing resource.`;
  }

  for (const { name, waitsFor } of notes?.withheld?.filter((held) => own(observedIn(run), held.name)) ?? []) {
    const key = waitsFor
      .map(({ text }) => /extra_resources\W+([\w-]+)/.exec(text)?.[1])
      .find((each) => each !== undefined);
    if (key === undefined || deliveredCount(run.final, key) !== undefined) continue;
    return `on its first pass because "${name}" exists and needs the requirement "${key}", which is fetched only after a pass that succeeds. Wrap the lookup in try().`;
  }

  const field = /composite|Composite/.test(text) ? XR_STATUS.exec(text)?.[1] : undefined;
  const missing = /nil|no such field|no entry|incomplete|does not have|Unsupported attribute/.test(error.message);
  if (field === undefined || !missing || valueAt(request.observed?.composite?.resource, "status", field) !== undefined)
    return undefined;
  return `because the XR has no status.${field}, which only a pipeline that succeeds can write. Retrying cannot help: make the value optional.`;
}
