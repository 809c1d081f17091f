import { displayName, identityOf, type Kind } from "../../kube/identity.ts";
import { type JsonObject, objectAt, type Path, valueAt } from "../../kube/json.ts";
import { pruned, withDefaults } from "../../kube/schema/defaults.ts";
import { definitionsOf, isCrd } from "../../kube/schema/definition.ts";
import { pathText, undeclaredFields, type Violation, validate } from "../../kube/schema/validate.ts";
import type { SourceDocument } from "../../kube/source.ts";
import { cellOf, desiredAfter, type Evidence, lastStep, type ReconcileRun, stepRange, writerOf } from "../evidence.ts";
import { linesOf } from "../fixes/lines.ts";
import { quoteScalar } from "../fixes/quote.ts";
import { once, type Sighting } from "../sighting.ts";
import { excerpt, listed, sentence } from "../wording.ts";

/** A template's note marks only a resource's first line. */
const RESOURCE_LINES = 40;
const APPLY_FAILURE = /cannot apply (?:cluster scoped )?composed resource "(.*?)":? (.*)/s;

type Schemas = (kind: Kind) => JsonObject | undefined;

function violationsOf(object: JsonObject, schema: JsonObject): Violation[] {
  const unknown = undeclaredFields(object, schema).map((path) => ({
    path,
    message: `${pathText(path)} is not declared`,
  }));
  return [...validate(withDefaults(pruned(object, schema), schema), schema), ...unknown];
}

export function* invalid(evidence: Evidence): Generator<Sighting> {
  const { xrds, required, xrs } = evidence.scenario;
  const definitions = [...xrds, ...required.filter(({ object }) => isCrd(object))].flatMap(({ object }) =>
    definitionsOf(object),
  );
  const schemaOf: Schemas = ({ apiVersion, kind }) =>
    definitions.find((each) => each.apiVersion === apiVersion && each.kind === kind)?.schema;

  for (const xr of xrs) yield* ofXr(evidence, xr, schemaOf);
  for (const run of evidence.reconciles) {
    if (run.standing) yield* ofDesired(evidence, run, schemaOf);
    yield* refused(evidence, run, schemaOf);
  }
}

function* ofXr({ files }: Evidence, xr: SourceDocument, schemaOf: Schemas): Generator<Sighting> {
  const identity = identityOf(xr.object);
  const schema = schemaOf(identity);
  for (const { path, message } of schema ? violationsOf(xr.object, schema) : []) {
    const range = xr.locate(path);
    const fixes = message.includes("must be of type string") ? quoteScalar(linesOf(files, range).slice(0, 1)) : [];
    yield once({
      severity: "error",
      message: `${displayName(identity)} breaks its XRD's schema, so kubectl would refuse it: ${sentence(message)}`,
      range,
      fixes,
    });
  }
}

function* ofDesired(evidence: Evidence, run: ReconcileRun, schemaOf: Schemas): Generator<Sighting> {
  const last = lastStep(run);
  if (!last) return;
  for (const [name, { resource = {} }] of Object.entries(desiredAfter(last))) {
    const kind = identityOf(resource);
    const schema = schemaOf(kind);
    // An OpenAPI document wraps references in allOf, which hides the fields that they declare.
    const violations = schema ? violationsOf(resource, schema) : validate(resource, evidence.openApiSchema(kind));
    const [first] = violations;
    if (!first) continue;
    const { range, cell } = writerOf(run, name);
    const fixes = first.message.includes("must be of type string")
      ? quoteScalar(linesOf(evidence.files, range, RESOURCE_LINES), String(first.path.at(-1)))
      : [];
    const message = `"${name}" breaks the schema of ${kind.kind}, so a cluster refuses it: ${sentence(listed(violations.map((each) => each.message)))}`;
    yield once({ severity: "error", message, range, cell, fixes });
  }

  const schema = objectAt(schemaOf(run.reconcile.xrKind), "properties", "status");
  const status = objectAt(last.final.response?.desired?.composite?.resource, "status");
  const paths: Path[] = schema && status ? undeclaredFields(status, schema, ["status"]) : [];
  const [path] = paths;
  if (!path) return;
  const writer =
    run.steps.find(({ final }) => valueAt(final.response?.desired?.composite?.resource, ...path) !== undefined) ?? last;
  const message = `Step "${writer.step.name}" writes ${listed(paths.map(pathText))}, which the XRD does not declare. In a cluster that fails the reconcile, and only an event shows it: add it to the XRD's schema.`;
  yield once({ severity: "error", message, range: stepRange(writer), cell: cellOf(writer) });
}

/** What Crossplane or the API server refused, without a schema of the scenario's. */
function* refused({ files }: Evidence, run: ReconcileRun, schemaOf: Schemas): Generator<Sighting> {
  for (const event of run.reconcile.events.filter(({ type }) => type === "Warning")) {
    const [, name, cause] = APPLY_FAILURE.exec(event.message) ?? [];
    const last = lastStep(run);
    if (name === undefined || cause === undefined || !last || cause.includes("forbidden")) continue;
    if (schemaOf(identityOf(desiredAfter(last)[name]?.resource)) && !cause.includes("invalid name")) continue;
    const { range, cell } = writerOf(run, name);
    const field = /\.([^.\s]+): expected string/.exec(cause)?.[1];
    const fixes = field === undefined ? [] : quoteScalar(linesOf(files, range, RESOURCE_LINES), field);
    const message = `"${name}" cannot be applied${/^(because|\()/.test(cause) ? "" : ":"} ${sentence(excerpt(cause, 400))}`;
    yield { key: message, standing: run.standing, claim: () => ({ severity: "error", message, range, cell, fixes }) };
  }
}
