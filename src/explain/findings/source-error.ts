import type { SourceError } from "../../trace/notes.ts";
import { cellOf, type Evidence, type StepRun, stepRange } from "../evidence.ts";
import { linesOf } from "../fixes/lines.ts";
import { quoteScalar } from "../fixes/quote.ts";
import type { Claim, Sighting } from "../sighting.ts";
import { excerpt, sentence } from "../wording.ts";

const MOST_PER_CALL = 8;
const WANTS_A_STRING = /annotation|Conditions|(bool|number).*string|string.*(bool|number)/i;

/** Why a step's last call failed: in the user's code if the function could tell, and otherwise in its own words. */
export function errorsOf({ final }: StepRun): readonly SourceError[] {
  const failure =
    final.error ?? final.response?.results?.find(({ severity }) => severity === "SEVERITY_FATAL")?.message;
  if (failure === undefined) return [];
  return final.notes?.errors?.length ? final.notes.errors.slice(0, MOST_PER_CALL) : [{ message: failure }];
}

export function* sourceError(evidence: Evidence): Generator<Sighting> {
  for (const run of evidence.steps) {
    const { standing } = run.run;
    for (const error of errorsOf(run)) {
      yield {
        key: `${run.step.name} ${error.range?.line} ${error.message}`,
        standing,
        claim: () => failureClaim(evidence, run, error),
      };
    }
    for (const { block, name, waitsFor } of run.final.notes?.withheld ?? []) {
      for (const { problem, range } of waitsFor) {
        if (problem === undefined) continue;
        const message = `Step "${run.step.name}" drops ${block}${name && ` "${name}"`} as if a value were missing, but waiting will not help: ${sentence(problem)}`;
        yield {
          key: `${range?.line} ${problem}`,
          standing,
          claim: () => ({ severity: "warning", message, range, cell: cellOf(run, "desired", name) }),
        };
      }
    }
  }
}

function failureClaim({ files }: Evidence, run: StepRun, { message, range, unparsed }: SourceError): Claim {
  const { name, passes } = run.step;
  const [line] = linesOf(files, range);
  const when = unparsed
    ? "does not load"
    : passes.length > 1
      ? `fails on pass ${passes.length}, once its requirements have arrived`
      : "fails";
  const quoting = line?.text.trim() ? ` The line is \`${excerpt(line.text)}\`.` : "";
  return {
    severity: "error",
    message: `Step "${name}" ${when}: ${sentence(excerpt(message, 600))}${quoting}`,
    range: range ?? stepRange(run),
    cell: cellOf(run),
    fixes: line && WANTS_A_STRING.test(message) ? quoteScalar([line]) : [],
  };
}
