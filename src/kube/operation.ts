import { groupOf, identityOf, type Kind } from "./identity.ts";
import type { JsonObject } from "./json.ts";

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
