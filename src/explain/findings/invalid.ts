import { displayName, identityOf, type Kind } from "../../kube/identity.ts";
import { type JsonObject, objectAt, own, type Path, valueAt } from "../../kube/json.ts";
import { pruned, withDefaults } from "../../kube/schema/defaults.ts";
import { definitionsOf, isCrd } from "../../kube/schema/definition.ts";
import { pathText, undeclaredFields, type Violation, validate } from "../../kube/schema/validate.ts";
import type { SourceDocument } from "../../kube/source.ts";
import { cellOf, desiredAfter, type Evidence, lastStep, type ReconcileRun, stepRange, writerOf } from "../evidence.ts";
import { quoteScalar } from "../fixes/quote.ts";
import { fieldLine, linesOf, rangeOf } from "../lines.ts";
import { lasting, type Occurrence, type Report } from "../occurrence.ts";
import { excerpt, listed, sentence } from "../wording.ts";

const APPLY_FAILURE = /cannot apply (?:cluster scoped )?composed resource "(.*?)":? (.*)/s;
const WANTS_A_STRING = "must be of type string";

type Schemas = (kind: Kind) => JsonObject | undefined;

export function* invalid(evidence: Evidence): Generator<Occurrence> {
  const { xrds, required, xrs } = evidence.scenario;
  const definitions = [...xrds, ...required.filter(({ object }) => isCrd(object))].flatMap(({ object }) =>
    definitionsOf(object),
  );
  const schemas = new Map(definitions.map(({ apiVersion, kind, schema }) => [`${apiVersion} ${kind}`, schema]));
  const schemaOf: Schemas = ({ apiVersion, kind }) => schemas.get(`${apiVersion} ${kind}`);

  for (const xr of xrs) yield* ofXr(evidence, xr, schemaOf);
  for (const run of evidence.reconciles) {
    const broken = run.standing ? brokenResources(evidence, run, schemaOf) : new Map<string, Violation[]>();
    for (const [name, violations] of broken) {
      const faults = sentence(listed(violations.map(({ message }) => message)));
      yield lasting(`${name} ${faults}`, () => {
        const place = placeOf(
          evidence,
          run,
          name,
          violations[0]?.path ?? [],
          violations[0]?.message.includes(WANTS_A_STRING),
        );
        return {
          severity: "error",
          message: `"${name}" breaks the schema of ${place.kind}, so a cluster refuses it: ${faults}`,
          ...place.report,
        };
      });
    }
    if (run.standing) yield* ofStatus(evidence, run, schemaOf);
    yield* refused(evidence, run, broken);
  }
}

function violationsOf(object: JsonObject, schema: JsonObject): Violation[] {
  const unknown = undeclaredFields(object, schema).map((path) => ({
    path,
    message: `${pathText(path)} is not declared`,
  }));
  return [...validate(withDefaults(pruned(object, schema), schema), schema), ...unknown];
}

function* ofXr({ files }: Evidence, xr: SourceDocument, schemaOf: Schemas): Generator<Occurrence> {
  const identity = identityOf(xr.object);
  const schema = schemaOf(identity);
  for (const { path, message: fault } of schema ? violationsOf(xr.object, schema) : []) {
    const message = `${displayName(identity)} breaks its XRD's schema, so kubectl would refuse it: ${sentence(fault)}`;
    yield lasting(message, () => {
      const range = xr.locate(path);
      const fixes = fault.includes(WANTS_A_STRING) ? quoteScalar(linesOf(files, range), String(path.at(-1))) : [];
      return { severity: "error", message, range, fixes };
    });
  }
}

/** Maps that hold only strings in every cluster, whatever schemas the scenario has. */
function notStrings(resource: JsonObject): Violation[] {
  const { apiVersion, kind } = identityOf(resource);
  const hasData = apiVersion === "v1" && (kind === "ConfigMap" || kind === "Secret");
  return (hasData ? ["data", "stringData"] : []).flatMap((field) =>
    Object.entries(objectAt(resource, field) ?? {})
      .filter(([, value]) => typeof value === "number" || typeof value === "boolean")
      .map(([key, value]) => ({ path: [field, key], message: `${field}.${key} ${WANTS_A_STRING}, and is ${value}` })),
  );
}

function brokenResources(evidence: Evidence, run: ReconcileRun, schemaOf: Schemas): Map<string, Violation[]> {
  const last = lastStep(run);
  const checked = Object.entries(last ? desiredAfter(last) : {}).map(([name, { resource = {} }]) => {
    const kind = identityOf(resource);
    const schema = schemaOf(kind);
    // An OpenAPI document wraps references in allOf, which hides the fields that they declare.
    const violations = schema ? violationsOf(resource, schema) : validate(resource, evidence.openApiSchema(kind));
    return [name, violations.length > 0 ? violations : notStrings(resource)] as const;
  });
  return new Map(checked.filter(([, violations]) => violations.length > 0));
}

function placeOf(
  { files }: Evidence,
  run: ReconcileRun,
  name: string,
  path: Path,
  quotable = false,
): { kind: string; report: Pick<Report, "range" | "cell" | "fixes"> } {
  const { range, cell, step } = writerOf(run, name);
  const patch = step?.final.notes?.patches?.findLast(
    ({ resource, to, outcome }) => resource === name && outcome === "applied" && to.path === pathText(path),
  );
  const line = patch ? undefined : fieldLine(files, range, path);
  const fixes = quotable ? quoteScalar([line], String(path.at(-1))) : [];
  const { kind } = identityOf(step && own(desiredAfter(step), name)?.resource);
  return { kind, report: { range: patch?.range ?? rangeOf(line) ?? range, cell, fixes } };
}

function* ofStatus({ files }: Evidence, run: ReconcileRun, schemaOf: Schemas): Generator<Occurrence> {
  const last = lastStep(run);
  const schema = objectAt(schemaOf(run.reconcile.xrKind), "properties", "status");
  const status = objectAt(last?.final.response?.desired?.composite?.resource, "status");
  const paths = schema && status ? undeclaredFields(status, schema, ["status"]) : [];
  const [path] = paths;
  if (!path || !last) return;
  const writer =
    run.steps.find(({ final }) => valueAt(final.response?.desired?.composite?.resource, ...path) !== undefined) ?? last;
  const message = `Step "${writer.step.name}" writes ${listed(paths.map(pathText))}, which the XRD does not declare. In a cluster that fails the reconcile, and only an event shows it: add it to the XRD's schema.`;
  yield lasting(message, () => {
    const { patches, resources } = writer.final.notes ?? {};
    const file = resources?.[0]?.range?.file;
    const inline = writer.source?.locate([]);
    const code = file === undefined || file === inline?.file ? inline : { file, line: 1, endLine: Infinity };
    const range =
      patches?.find(({ to }) => to.object.includes("XR") && to.path.startsWith(pathText(path)))?.range ??
      rangeOf(fieldLine(files, code, path));
    return { severity: "error", message, range: range ?? stepRange(writer), cell: cellOf(writer) };
  });
}

/** What Crossplane or the API server refused, for a reason that no schema of the scenario's has given. */
function* refused(evidence: Evidence, run: ReconcileRun, broken: ReadonlyMap<string, unknown>): Generator<Occurrence> {
  for (const event of run.standing ? run.reconcile.events.filter(({ type }) => type === "Warning") : []) {
    const [, name, cause] = APPLY_FAILURE.exec(event.message) ?? [];
    if (name === undefined || cause === undefined || cause.includes("forbidden")) continue;
    const misnamed = cause.includes("invalid name");
    if (broken.has(name) && !misnamed) continue;
    const message = `"${name}" cannot be applied${/^(because|\()/.test(cause) ? "" : ":"} ${sentence(excerpt(cause, 400))}`;
    const field = /\.(\S+): expected string/.exec(cause)?.[1]?.split(".");
    const path = field ?? (misnamed ? ["metadata", "name"] : []);
    yield lasting(message, () => ({
      severity: "error",
      message,
      ...placeOf(evidence, run, name, path, !!field).report,
    }));
  }
}
