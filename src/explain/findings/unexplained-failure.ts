import { valueAt } from "../../kube/json.ts";
import type { SourceRange } from "../../kube/source.ts";
import type { Finding } from "../../trace/finding.ts";
import { cellOf, type Evidence, type ReconcileRun, stepRange, writerOf, writtenXr } from "../evidence.ts";
import { fieldLine, rangeOf } from "../lines.ts";
import type { Occurrence, Report } from "../occurrence.ts";
import { statusWriter } from "../status-writer.ts";
import { excerpt, sentence } from "../wording.ts";

// The API server and Crossplane say what they refuse only in their messages.
const RESOURCE = /resource "([^"]+)"/;
const FIELD = /(?<![\w.])\.?((?:spec|status|data|metadata)(?:\.[\w-]+|\[\d+\])+)/;

/** Every failed reconcile has a finding: this is the one for a failure that no other finding is about. */
export function* unexplainedFailure(evidence: Evidence, known: readonly Finding[]): Generator<Occurrence> {
  const { reconciles } = evidence;
  const explaining = known.filter(({ code, severity, cell }) => (severity === "error" || code === "invalid") && cell);
  const explained = new Set(explaining.map(({ cell }) => reconciles[cell?.reconcile ?? -1]?.reconcile.error));
  for (const run of reconciles) {
    const { error, unheard, steps, denied, refusals = [] } = run.reconcile;
    // A step that fails or is refused always has a finding, which the cap on one code may have dropped.
    const isCovered = steps.length === 0 || denied?.length || steps.some(({ outcome }) => outcome !== "stable");
    if (error === undefined || unheard || isCovered || explained.has(error)) continue;
    if (refusals.some(({ message, causes }) => causes.length > 0 && error.includes(message))) continue;
    yield { key: error, standing: run.standing, report: () => reportOf(evidence, run, error) };
  }
}

function reportOf(evidence: Evidence, run: ReconcileRun, error: string): Report {
  const cause = error.replace(/^cannot compose resources: /, "");
  const name = RESOURCE.exec(cause)?.[1];
  const path =
    FIELD.exec(cause)?.[1]
      ?.split(/[.[\]]+/)
      .filter(Boolean)
      .map((key) => (/^\d+$/.test(key) ? Number(key) : key)) ?? [];
  const resource = name === undefined ? {} : writerOf(run, name);
  const status = !resource.step && path[0] === "status" ? statusWriter(evidence, run, path) : undefined;
  const step = resource.step ?? status?.step;
  const inResource = rangeOf(fieldLine(evidence.files, resource.range, path)) ?? resource.range;
  const isNull = status && valueAt(status.step.final.response?.desired?.composite?.resource, ...path) === null;
  const advice = isNull
    ? ` Step "${status.step.step.name}" writes null there: leave the field out while it has no value.`
    : "";
  const last = run.steps.at(-1);
  const fallback: SourceRange | undefined = writtenXr(evidence, run)?.locate(path) ?? (last && stepRange(last));
  return {
    severity: "error",
    message: `The reconcile of ${run.lane} fails after its pipeline has run: ${sentence(excerpt(cause, 600))}${advice}`,
    range: inResource ?? status?.range ?? fallback,
    cell: resource.cell ?? (step ? cellOf(step) : { reconcile: run.index }),
  };
}
