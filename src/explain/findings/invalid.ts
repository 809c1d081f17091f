import { displayName, identityOf, type Kind } from "../../kube/identity.ts";
import { type JsonObject, objectAt } from "../../kube/json.ts";
import { defines, definitionsOf, isCrd } from "../../kube/schema/definition.ts";
import { pathText, undeclaredFields } from "../../kube/schema/validate.ts";
import { desiredAfter, type Evidence, lastStep, type ReconcileRun } from "../evidence.ts";
import { placeOfResourceField, placeOfXrField } from "../field-place.ts";
import { quoteScalar } from "../fixes/quote.ts";
import { lasting, type Occurrence, once } from "../occurrence.ts";
import { excerpt, listed, sentence } from "../wording.ts";
import { refused } from "./refused.ts";

const APPLY_FAILURE = /cannot apply (?:cluster scoped )?composed resource "(.*?)":? (.*)/s;

export function* invalid(evidence: Evidence): Generator<Occurrence> {
  yield* refused(evidence);
  for (const run of evidence.reconciles.filter(({ standing }) => standing)) {
    yield* refusedByCrossplane(evidence, run);
    if (evidence.trace.world === "render") yield* withoutApiServer(evidence, run);
  }
}

function* refusedByCrossplane({ files }: Evidence, run: ReconcileRun): Generator<Occurrence> {
  const { events, refusals = [] } = run.reconcile;
  for (const event of events.filter(({ type }) => type === "Warning")) {
    const [, name, cause] = APPLY_FAILURE.exec(event.message) ?? [];
    if (name === undefined || cause === undefined || /forbidden|no matches for kind/.test(cause)) continue;
    if (refusals.some(({ message }) => cause.includes(message))) continue;
    const message = `"${name}" cannot be applied${/^(because|\()/.test(cause) ? "" : ":"} ${sentence(excerpt(cause, 400))}`;
    yield lasting(message, () => {
      const path = cause.includes("invalid name") ? ["metadata", "name"] : [];
      const { range, cell } = placeOfResourceField(files, run, name, path);
      return { severity: "error", message, range, cell };
    });
  }
}

/** The render world loads none of Kubernetes' code, so it has only the mistakes that show at a glance. */
function* withoutApiServer({ files, scenario }: Evidence, run: ReconcileRun): Generator<Occurrence> {
  const definitions = [...scenario.xrds, ...scenario.required.filter(({ object }) => isCrd(object))];
  const schemaOf = (kind: Kind): JsonObject | undefined =>
    definitions
      .flatMap(({ object }) => (defines(object, kind) ? definitionsOf(object) : []))
      .find(({ apiVersion }) => apiVersion === kind.apiVersion)?.schema;

  for (const xr of scenario.xrs) {
    const identity = identityOf(xr.object);
    for (const path of undeclaredFields(xr.object, schemaOf(identity))) {
      const message = `A cluster refuses ${displayName(identity)}: ${pathText(path)}: field not declared in schema.`;
      yield once({ severity: "error", message, range: xr.locate(path) });
    }
  }
  const last = lastStep(run);
  for (const [name, { resource = {} }] of Object.entries(last ? desiredAfter(last) : {})) {
    const kind = identityOf(resource);
    const unknown = undeclaredFields(resource, schemaOf(kind)).map((path) => ({
      path,
      fault: "field not declared in schema",
    }));
    for (const { path, fault } of [...unknown, ...notStrings(resource)]) {
      const message = `A cluster refuses the ${kind.kind} "${name}": ${pathText(path)}: ${fault}.`;
      yield lasting(message, () => {
        const { line, ...place } = placeOfResourceField(files, run, name, path);
        const fixes = unknown.length > 0 ? [] : quoteScalar([line], String(path.at(-1)));
        return { severity: "error", message, ...place, fixes };
      });
    }
  }

  const status = objectAt(last?.final.response?.desired?.composite?.resource, "status") ?? {};
  const paths = undeclaredFields(status, objectAt(schemaOf(run.reconcile.xrKind), "properties", "status"), ["status"]);
  if (paths[0] === undefined) return;
  const { step, range, cell } = placeOfXrField(files, run, paths[0]);
  const message = `Step "${step}" writes ${listed(paths.map(pathText))}, which the XRD does not declare. In a cluster that fails the reconcile, and only an event shows it: add it to the XRD's schema.`;
  yield once({ severity: "error", message, range, cell });
}

function notStrings(resource: JsonObject): { path: string[]; fault: string }[] {
  const { apiVersion, kind } = identityOf(resource);
  const hasData = apiVersion === "v1" && (kind === "ConfigMap" || kind === "Secret");
  return (hasData ? ["data", "stringData"] : []).flatMap((field) =>
    Object.entries(objectAt(resource, field) ?? {})
      .filter(([, value]) => typeof value === "number" || typeof value === "boolean")
      .map(([key, value]) => ({ path: [field, key], fault: `expected string, got ${value}` })),
  );
}
