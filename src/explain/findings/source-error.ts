import { isObject, type Json, own, type Path } from "../../kube/json.ts";
import { pathText } from "../../kube/schema/validate.ts";
import { findStep } from "../../scenario/steps.ts";
import type { SourceError } from "../../trace/notes.ts";
import { cellOf, desiredAfter, type Evidence, type ReconcileRun, type StepRun, stepRange } from "../evidence.ts";
import { quoteScalar } from "../fixes/quote.ts";
import { fieldLine, linesOf, rangeOf } from "../lines.ts";
import { lookupRange } from "../lookups/lookups.ts";
import type { Claim, Sighting } from "../sighting.ts";
import { excerpt, sentence } from "../wording.ts";

const MOST_PER_CALL = 8;
const WANTS_A_STRING = /annotation|Conditions|\b(bool|number|int)\b.*string|string.*\b(bool|number|int)\b/i;
const NO_VALUE = "<no value>";

/** Why a step's last call failed: in the user's code if the function could tell, and otherwise in its own words. */
export function errorsOf({ final }: StepRun): readonly SourceError[] {
  const failure =
    final.error ?? final.response?.results?.find(({ severity }) => severity === "SEVERITY_FATAL")?.message;
  if (failure === undefined) return [];
  return final.notes?.errors?.length ? final.notes.errors.slice(0, MOST_PER_CALL) : [{ message: failure }];
}

export function* sourceError(evidence: Evidence): Generator<Sighting> {
  for (const run of evidence.steps) {
    const errors = errorsOf(run);
    for (const error of errors) {
      const repeated = errors.find(({ message }) => message === error.message) !== error;
      yield {
        key: `${run.step.name} ${error.range?.file} ${error.range?.line} ${error.message}`,
        standing: run.run.standing,
        claim: () => (repeated ? otherPlace(run, error) : failureClaim(evidence, run, error)),
      };
    }
    yield* droppedBlocks(run);
    yield* failedFetches(run);
    if (run.run.standing && run.final.notes?.rendered?.includes(NO_VALUE)) yield* printedNothing(evidence, run);
  }
  for (const run of evidence.reconciles) yield* neverCalled(evidence, run);
}

function failureClaim({ files }: Evidence, run: StepRun, { message, range, unparsed }: SourceError): Claim {
  const { name, passes } = run.step;
  const lines = linesOf(files, range);
  const later = passes.length > 1 ? `fails on pass ${passes.length}, once its requirements have arrived` : "fails";
  const written = lines[0]?.text.trim() ?? "";
  const telling = /\w/.test(written) && !written.includes("\\n");
  return {
    severity: "error",
    message: `Step "${name}" ${unparsed ? "does not load" : later}: ${sentence(excerpt(message, 600))}${telling ? ` The line is \`${excerpt(written)}\`.` : ""}`,
    range: range ?? stepRange(run),
    cell: cellOf(run),
    fixes: WANTS_A_STRING.test(message) && !/error calling|wrong type/.test(message) ? quoteScalar(lines) : [],
  };
}

/** A conflict has two sides, such as a field of the XR and the rule that it breaks. */
function otherPlace(run: StepRun, { message, range }: SourceError): Claim {
  const text = `This line has a part in the failure of step "${run.step.name}": ${sentence(excerpt(message, 600))}`;
  return { severity: "info", message: text, range, cell: cellOf(run) };
}

function* droppedBlocks(run: StepRun): Generator<Sighting> {
  for (const { block, name, waitsFor } of run.final.notes?.withheld ?? []) {
    for (const { problem, range } of waitsFor) {
      if (problem === undefined) continue;
      const message = `Step "${run.step.name}" drops ${name ? `${block} "${name}"` : `a ${block} block`} as if a value were missing, but waiting will not help: ${sentence(problem)}`;
      yield {
        key: `${range?.file} ${range?.line} ${problem}`,
        standing: run.run.standing,
        claim: () => ({ severity: "warning", message, range, cell: cellOf(run, "desired", name) }),
      };
    }
  }
}

function* failedFetches(run: StepRun): Generator<Sighting> {
  for (const { key, error, denied } of run.final.fetched) {
    if (error === undefined || denied) continue;
    const advice = error.includes("no matches for kind") ? " Correct the selector's type, or install its CRD." : "";
    const message = `Crossplane cannot fetch "${key}" for step "${run.step.name}", which fails the reconcile: ${sentence(error)}${advice}`;
    yield {
      key: message,
      standing: run.run.standing,
      claim: () => ({ severity: "error", message, range: lookupRange(run, key), cell: cellOf(run, "fetched", key) }),
    };
  }
}

/** Its credentials, its own requirements or its Function were not to be had. */
function* neverCalled({ sources }: Evidence, { reconcile, index, standing }: ReconcileRun): Generator<Sighting> {
  const step = reconcile.steps.find(({ outcome, passes }) => outcome === "error" && passes.length === 0);
  if (!step || reconcile.error === undefined || reconcile.denied?.length) return;
  const cause = reconcile.error.replace(/^cannot compose resources: /, "");
  const field = ["credential", "requirement"].find((word) => cause.includes(word));
  const message = `Step "${step.name}" is never called: ${sentence(excerpt(cause, 600))}`;
  const range = findStep(sources, reconcile.composition, step.name)?.locate([field ? `${field}s` : "functionRef"]);
  const cell = { reconcile: index, step: step.name };
  yield { key: message, standing, claim: () => ({ severity: "error", message, range, cell }) };
}

function pathToNoValue(value: Json | undefined): Path | undefined {
  if (typeof value === "string") return value.includes(NO_VALUE) ? [] : undefined;
  for (const [key, each] of Array.isArray(value) ? value.entries() : Object.entries(isObject(value) ? value : {})) {
    const below = pathToNoValue(each);
    if (below) return [key, ...below];
  }
  return undefined;
}

function* printedNothing({ files }: Evidence, run: StepRun): Generator<Sighting> {
  for (const { name, range } of run.final.notes?.resources ?? []) {
    const path = pathToNoValue(own(desiredAfter(run), name)?.resource);
    if (!path) continue;
    const message = `Step "${run.step.name}" prints the text ${NO_VALUE} into ${pathText(path)} of "${name}", because the value that it reads is missing. Correct the path, or add a default or a guard.`;
    const place = () => rangeOf(fieldLine(files, range, path)) ?? range;
    yield {
      key: message,
      standing: true,
      claim: () => ({ severity: "warning", message, range: place(), cell: cellOf(run, "desired", name) }),
    };
  }
}
