import { displayName, groupOf, identityOf, type Kind, qualifiedName } from "../../kube/identity.ts";
import { KUBERNETES_KINDS } from "../../kube/kinds.ts";
import { groupKind } from "../../kube/metadata.ts";
import { definitionsOf, isCrd, isXrd } from "../../kube/schema/definition.ts";
import { pathText } from "../../kube/schema/validate.ts";
import type { Refusal, RefusalCause } from "../../trace/refusal.ts";
import { desiredAfter, type Evidence, lastStep, type ReconcileRun, writtenXr } from "../evidence.ts";
import { placeOfResourceField, placeOfXrField } from "../field-place.ts";
import { respell } from "../fixes/text.ts";
import { linesOf } from "../lines.ts";
import { lasting, type Occurrence, type Report } from "../occurrence.ts";
import { isSlip } from "../spelling.ts";
import { listed } from "../wording.ts";
import { reportOf } from "./refusal-report.ts";

/** Causes that only repeat another, that say that the server stopped, or that a definition's own finding tells. */
const NOT_WORTH_TELLING =
  /rules were not checked|at least one stored version|rule compile error|but pattern is invalid/;

function worthTelling({ causes }: Refusal): RefusalCause[] {
  const told = causes.filter(({ message }) => !NOT_WORTH_TELLING.test(message));
  return [...new Map(told.map((cause) => [cause.field + cause.message, cause])).values()];
}

function* ofDocuments({ trace, files }: Evidence): Generator<Occurrence> {
  for (const refusal of trace.refusals ?? []) {
    const { object } = refusal;
    const ofXrd = isXrd({ ...object });
    const subject = ofXrd
      ? `A cluster refuses the CRD that Crossplane makes from ${object.name || "this XRD"}`
      : `A cluster refuses ${displayName(object)}`;
    for (const cause of worthTelling(refusal)) {
      const storage = ofXrd && cause.message.includes("storage version");
      const shown = storage ? { ...cause, message: "must have exactly one version with referenceable: true" } : cause;
      yield lasting(`${subject} ${shown.field} ${shown.message}`, () =>
        reportOf(subject, shown, { range: cause.range, line: linesOf(files, cause.range)[0] }),
      );
    }
  }
}

function ofXrField({ files, trace }: Evidence, run: ReconcileRun, cause: RefusalCause): Report {
  if (trace.crossplane === "v1.20" && /resourceRefs.*namespace$/.test(cause.field)) {
    const last = lastStep(run);
    const [name = ""] =
      Object.entries(last ? desiredAfter(last) : {}).find(([, { resource }]) => identityOf(resource).namespace) ?? [];
    const advice = " Wrap it in a provider-kubernetes Object, or use Crossplane v2.";
    const place = placeOfResourceField(files, run, name, ["metadata", "namespace"]);
    return reportOf(`"${name}" has a namespace, which an XR of Crossplane v1 cannot record`, cause, place, advice);
  }
  const { step, ...place } = placeOfXrField(files, run, cause.path);
  if (step === undefined) return reportOf(`A cluster refuses Crossplane's write to ${run.lane}`, cause, place);
  const subject = cause.declared
    ? `Step "${step}" writes ${pathText(cause.path)}, which the XRD does not declare, so the reconcile fails`
    : `A cluster refuses the status that step "${step}" writes`;
  return reportOf(subject, cause, place, cause.declared ? " Add it to the XRD's schema." : undefined);
}

function* ofWrites(evidence: Evidence, run: ReconcileRun): Generator<Occurrence> {
  for (const refusal of run.reconcile.refusals ?? []) {
    const { object, resource = "" } = refusal;
    const isXr = groupKind(object) === groupKind(run.reconcile.xrKind) && qualifiedName(object) === run.reconcile.xr;
    const subject = `A cluster refuses ${resource ? `the ${object.kind} "${resource}"` : displayName(object)}`;
    for (const cause of worthTelling(refusal)) {
      yield {
        key: `${isXr || subject} ${cause.field} ${cause.message}`,
        standing: run.standing,
        report() {
          const report = isXr
            ? ofXrField(evidence, run, cause)
            : reportOf(subject, cause, placeOfResourceField(evidence.files, run, resource, cause.path));
          // No step wrote it, so it is wrong as a file has it.
          const given = evidence.scenario.observed.find(
            (each) => displayName(identityOf(each.object)) === displayName(object),
          );
          const range = report.range ?? (given ?? writtenXr(evidence, run))?.locate(cause.path);
          return { ...report, range, cell: report.cell ?? { reconcile: run.index } };
        },
      };
    }
  }
}

/** A version that is not served, or a kind that its group does not have. The first ends the reconcile; all are told. */
function* ofUnservedKinds({ files, scenario }: Evidence, run: ReconcileRun): Generator<Occurrence> {
  const last = lastStep(run);
  if (!last || !run.standing || !run.reconcile.error?.includes("no matches for kind")) return;
  const definitions = [...scenario.xrds, ...scenario.required].filter(({ object }) => isXrd(object) || isCrd(object));
  const served: Kind[] = [...KUBERNETES_KINDS, ...definitions.flatMap(({ object }) => definitionsOf(object))];
  for (const [name, { resource }] of Object.entries(desiredAfter(last))) {
    const { apiVersion, kind } = identityOf(resource);
    const cause = `no matches for kind "${kind}" in version "${apiVersion}"`;
    const namesakes = served.filter((each) => each.kind === kind);
    const inGroup = namesakes.filter((each) => groupOf(each.apiVersion) === groupOf(apiVersion));
    if (inGroup.some((each) => each.apiVersion === apiVersion)) continue;
    if (inGroup.length === 0 && !run.reconcile.error.includes(cause)) continue;
    yield lasting(`${name} ${cause}`, () => {
      const versions = (inGroup.length > 0 ? inGroup : namesakes).map((each) => each.apiVersion);
      const slip = served.find((each) => each.apiVersion === apiVersion && isSlip(kind, each.kind))?.kind;
      const [field, written, meant] = versions[0] ? ["apiVersion", apiVersion, versions[0]] : ["kind", kind, slip];
      const { line, range, cell } = placeOfResourceField(files, run, name, [field]);
      const hint = versions[0] ? ` ${kind} is served at ${listed(versions)}.` : slip && ` Did you mean "${slip}"?`;
      const fixes = meant ? respell(line, written, meant) : [];
      return { severity: "error", message: `"${name}" cannot be applied: ${cause}.${hint ?? ""}`, range, cell, fixes };
    });
  }
}

/** What the API server refused. */
export function* refused(evidence: Evidence): Generator<Occurrence> {
  yield* ofDocuments(evidence);
  for (const run of evidence.reconciles) {
    yield* ofWrites(evidence, run);
    yield* ofUnservedKinds(evidence, run);
  }
}
