import { printFieldPath } from "../../kube/field-path/syntax.ts";
import { cellOf, type Evidence, type StepRun, stepRange } from "../evidence.ts";
import { whatIsMissing } from "../missing-value.ts";
import { lasting, type Occurrence } from "../occurrence.ts";
import { excerpt } from "../wording.ts";

/** The part of `source-error` that is about what a Go template prints for a missing key. */
export function* printedNothing(evidence: Evidence, run: StepRun): Generator<Occurrence> {
  for (const { text, range, reads, resource, field } of run.final.notes?.noValues ?? []) {
    // A loop prints the same mistake into many resources.
    yield lasting(`${run.step.name} ${range?.file}:${range?.line} ${field}`, () => {
      // A value that conditions chose among several also reads what those tested, which may be missing by design.
      const words = [...(text?.split(/\W+/) ?? []), field.at(-1)];
      const meant = reads.length > 1 ? reads.filter(({ path }) => words.includes(path.at(-1))) : reads;
      const [missing] = meant.flatMap((read) => whatIsMissing(evidence, run, read) ?? []);
      const place = `${printFieldPath(field)} of ${resource === undefined ? "the XR" : `"${resource}"`}`;
      const cause = missing?.text ?? `${text ? `\`${excerpt(text)}\`` : "The value that it reads"} is missing.`;
      return {
        // A status usually waits for a resource, and nothing is built from it meanwhile.
        severity: resource === undefined ? "info" : "warning",
        message: `Step "${run.step.name}" prints the text <no value> into ${place}. ${cause}${missing?.isExplained ? "" : " Correct the path, or add a default or a guard."}`,
        range: range ?? stepRange(run),
        cell: resource === undefined ? cellOf(run) : cellOf(run, "desired", resource),
        fixes: missing?.fixes,
      };
    });
  }
}
