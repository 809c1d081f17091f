import { identityOf } from "../../kube/identity.ts";
import { valueAt } from "../../kube/json.ts";
import type { SourceRange } from "../../kube/source.ts";
import { findStep } from "../../scenario/steps.ts";
import type { SourceError } from "../../trace/notes.ts";
import { givesUp } from "../../trace/operations.ts";
import { cellOf, type Evidence, type ReconcileRun, type StepRun, stepRange, writtenXr } from "../evidence.ts";
import { setInput } from "../fixes/input.ts";
import { quoteScalar } from "../fixes/quote.ts";
import { linesOf } from "../lines.ts";
import { lookupRange } from "../lookups/lookups.ts";
import { whatIsMissing } from "../missing-value.ts";
import type { Occurrence, Report } from "../occurrence.ts";
import { excerpt, sentence } from "../wording.ts";
import { printedNothing } from "./no-value.ts";
import { foundNoComposition, noComposition } from "./selection.ts";
import { adviceOnSize } from "./too-large.ts";

const MOST_PER_CALL = 8;

/** Why a step's last call failed: in the user's code if the function could tell, and otherwise in its own words. */
export function errorsOf({ final }: StepRun): readonly SourceError[] {
  const failure =
    final.error ?? final.response?.results?.find(({ severity }) => severity === "SEVERITY_FATAL")?.message;
  if (failure === undefined) return [];
  return final.notes?.errors?.length ? final.notes.errors.slice(0, MOST_PER_CALL) : [{ message: failure }];
}

export function* sourceError(evidence: Evidence): Generator<Occurrence> {
  for (const run of evidence.steps) {
    const errors = errorsOf(run);
    for (const error of errors) {
      const repeated = errors.find(({ message }) => message === error.message) !== error;
      yield {
        key: `${run.step.name} ${error.range?.file} ${error.range?.line} ${error.message}`,
        standing: run.run.standing,
        report: () => (repeated ? otherPlace(run, error) : failureReport(evidence, run, error)),
      };
    }
    yield* droppedBlocks(run);
    yield* failedFetches(run);
    if (run.run.standing) yield* printedNothing(evidence, run);
  }
  for (const run of evidence.reconciles) yield* neverCalled(evidence, run);
}

function failureReport(evidence: Evidence, run: StepRun, error: SourceError): Report {
  const { message, range, unparsed, expression, causes = [], wantsString, cure } = error;
  const { name, passes } = run.step;
  const lines = linesOf(evidence.files, range);
  const later = passes.length > 1 ? `fails on pass ${passes.length}, once its requirements have arrived` : "fails";
  const written = lines[0]?.text.trim() ?? "";
  const place = expression === undefined || excerpt(written).includes(expression) ? "" : `in \`${expression}\`, `;
  const isQuotable = /\w/.test(written) && !written.includes("\\n");
  // An empty lookup has findings of its own.
  const [missing] = causes
    .filter(({ from, path }) => from !== "lookup" || path.length > 1)
    .flatMap((read) => whatIsMissing(evidence, run, read) ?? []);
  const sentences = [
    `Step "${name}" ${unparsed ? "does not load" : later}: ${place}${sentence(excerpt(message, 600))}`,
    isQuotable && `The line is \`${excerpt(written)}\`.`,
    missing?.text,
    adviceOnSize(run),
  ];
  return {
    severity: "error",
    message: sentences.filter(Boolean).join(" "),
    range: range ?? stepRange(run),
    cell: cellOf(run),
    fixes: cure ? setInput(evidence, run, cure) : wantsString ? quoteScalar(lines) : missing?.fixes,
  };
}

/** A conflict has two sides, such as a field of the XR and the rule that it breaks. */
function otherPlace(run: StepRun, { message, range }: SourceError): Report {
  const text = `This line has a part in the failure of step "${run.step.name}": ${sentence(excerpt(message, 600))}`;
  return { severity: "info", message: text, range, cell: cellOf(run) };
}

function* droppedBlocks(run: StepRun): Generator<Occurrence> {
  for (const { block, name, waitsFor } of run.final.notes?.withheld ?? []) {
    for (const { problem, range } of waitsFor) {
      if (problem === undefined) continue;
      const message = `Step "${run.step.name}" drops ${name ? `${block} "${name}"` : `a ${block} block`} as if a value were missing, but waiting will not help: ${sentence(problem)}`;
      yield {
        key: `${range?.file} ${range?.line} ${problem}`,
        standing: run.run.standing,
        report: () => ({ severity: "warning", message, range, cell: cellOf(run, "desired", name) }),
      };
    }
  }
}

function* failedFetches(run: StepRun): Generator<Occurrence> {
  for (const { key, error, denied } of run.final.fetched) {
    if (error === undefined || denied) continue;
    const advice = error.includes("no matches for kind") ? " Correct the selector's type, or install its CRD." : "";
    const message = `Crossplane cannot fetch "${key}" for step "${run.step.name}", which fails the reconcile: ${sentence(error)}${advice}`;
    yield {
      key: message,
      standing: run.run.standing,
      report: () => ({ severity: "error", message, range: lookupRange(run, key), cell: cellOf(run, "fetched", key) }),
    };
  }
}

/** With a Composition chosen, its pipeline is at fault. Otherwise it is the XR's way of choosing one. */
function placeBeforeSteps(evidence: Evidence, run: ReconcileRun): SourceRange | undefined {
  if (run.reconcile.operation)
    return findStep(evidence.sources, run.reconcile.composition, run.reconcile.notRun?.[0] ?? "")?.locate([
      "functionRef",
    ]);
  const chosen = evidence.scenario.compositions.find(
    ({ object }) => identityOf(object).name === run.reconcile.composition,
  );
  if (chosen) return chosen.locate(["spec", "pipeline"]);
  const xr = writtenXr(evidence, run);
  const paths = [["spec", "crossplane"], ["spec"]].flatMap((parent) =>
    ["compositionRef", "compositionSelector"].map((field) => [...parent, field]),
  );
  return xr?.locate(paths.find((path) => valueAt(xr.object, ...path) !== undefined) ?? ["kind"]);
}

/** A failure outside any call: a step's credentials, own requirements or Function, or the pipeline as a whole. */
function* neverCalled(evidence: Evidence, run: ReconcileRun): Generator<Occurrence> {
  const { reconcile, index, standing } = run;
  const step = reconcile.steps.find(({ outcome, passes }) => outcome === "error" && passes.length === 0);
  if (reconcile.refused || reconcile.unheard) return;
  if (reconcile.error === undefined || reconcile.denied?.length || givesUp(reconcile)) return;
  const cause = reconcile.error.replace(/^cannot compose resources: /, "");
  if (reconcile.steps.length === 0) {
    const message = `The reconcile of ${reconcile.xr} fails before any step is called: ${sentence(excerpt(cause, 600))}`;
    yield {
      key: cause,
      standing,
      report: () => ({
        severity: "error",
        message,
        range: placeBeforeSteps(evidence, run),
        cell: { reconcile: index },
        ...(foundNoComposition(reconcile) && noComposition(evidence, run)),
      }),
    };
  }
  if (!step) return;
  const field = ["credential", "requirement"].find((word) => cause.includes(word));
  const message = `Step "${step.name}" is never called: ${sentence(excerpt(cause, 600))}`;
  const range = findStep(evidence.sources, reconcile.composition, step.name)?.locate([
    field ? `${field}s` : "functionRef",
  ]);
  const cell = { reconcile: index, step: step.name };
  yield { key: message, standing, report: () => ({ severity: "error", message, range, cell }) };
}
