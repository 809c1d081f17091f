import { isObject, type Json, own, type Path } from "../../kube/json.ts";
import { pathText } from "../../kube/schema/validate.ts";
import { cellOf, desiredAfter, type Evidence, type StepRun, stepRange } from "../evidence.ts";
import { fieldLine, rangeOf } from "../lines.ts";
import { lasting, type Occurrence } from "../occurrence.ts";

const NO_VALUE = "<no value>";

function pathToNoValue(value: Json | undefined): Path | undefined {
  if (typeof value === "string") return value.includes(NO_VALUE) ? [] : undefined;
  for (const [key, each] of Array.isArray(value) ? value.entries() : Object.entries(isObject(value) ? value : {})) {
    const below = pathToNoValue(each);
    if (below) return [key, ...below];
  }
  return undefined;
}

/** The part of `source-error` that is about what a Go template prints for a missing key. */
export function* printedNothing({ files }: Evidence, run: StepRun): Generator<Occurrence> {
  const { notes, response } = run.final;
  if (!notes?.rendered?.includes(NO_VALUE)) return;
  const describe = (path: Path, owner: string): string =>
    `Step "${run.step.name}" prints the text ${NO_VALUE} into ${pathText(path)} of ${owner}, because the value that it reads is missing. Correct the path, or add a default or a guard.`;

  for (const { name, range } of notes.resources ?? []) {
    const path = pathToNoValue(own(desiredAfter(run), name)?.resource);
    if (!path) continue;
    const message = describe(path, `"${name}"`);
    yield lasting(message, () => ({
      severity: "warning",
      message,
      range: rangeOf(fieldLine(files, range, path)) ?? range,
      cell: cellOf(run, "desired", name),
    }));
  }

  // A status usually waits for a resource, and nothing is built from it meanwhile.
  const path = pathToNoValue(response?.desired?.composite?.resource);
  if (!path) return;
  const message = describe(path, "the XR");
  yield lasting(message, () => ({
    severity: "info",
    message,
    range: rangeOf(fieldLine(files, run.source?.locate([]), path)) ?? stepRange(run),
    cell: cellOf(run),
  }));
}
