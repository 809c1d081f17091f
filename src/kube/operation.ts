import { groupOf, type Identity, identityOf, type Kind } from "./identity.ts";
import { isObject, type JsonObject, listAt, withValue } from "./json.ts";

export const OPERATION: Kind = { apiVersion: "ops.crossplane.io/v1alpha1", kind: "Operation" };

/** An Operation, a CronOperation or a WatchOperation. */
export function isAnyOperation({ apiVersion, kind }: Kind): boolean {
  return groupOf(apiVersion) === "ops.crossplane.io" && /^(?:Cron|Watch)?Operation$/.test(kind);
}

/** Where an object keeps the spec that holds its pipeline. */
export function pipelineSpecPath(object: JsonObject): string[] {
  return object.kind === "CronOperation" || object.kind === "WatchOperation"
    ? ["spec", "operationTemplate", "spec"]
    : ["spec"];
}

/** What a trace calls the pipeline of this object: a Composition's name, or `Kind/name` for the kinds of Operation. */
export function pipelineName(object: JsonObject): string {
  const identity = identityOf(object);
  return isAnyOperation(identity) ? `${identity.kind}/${identity.name}` : identity.name;
}

/** The name of the requirement under which a WatchOperation's steps get the watched resource. */
export const WATCHED = "ops.crossplane.io/watched-resource";

/** Makes every step require the watched resource. It is fetched when the step runs, so it may have changed or gone. */
export function withWatchedResource(operation: JsonObject, { namespace, ...watched }: Identity): JsonObject {
  const selector = { requirementName: WATCHED, ...watched, ...(namespace && { namespace }) };
  const [pipeline, required] = [
    [...pipelineSpecPath(operation), "pipeline"],
    ["requirements", "requiredResources"],
  ];
  const steps = listAt(operation, ...pipeline).filter(isObject);
  return withValue(
    operation,
    pipeline,
    steps.map((step) => withValue(step, required, [...listAt(step, ...required), selector])),
  );
}
