import { identityOf } from "../../kube/identity.ts";
import { isObject, type Json, type JsonObject, mapValues, objectAt, own, without } from "../../kube/json.ts";
import type { RunFunctionRequest } from "../../protocol/messages.ts";
import { contextValue, ENVIRONMENT_KEY } from "../sdk/context.ts";
import { marshalJson } from "../sdk/go-value.ts";
import type { Additions } from "./binary.ts";

/** All that a render can depend on, beside the module. */
export interface Inputs {
  readonly xr: JsonObject;
  readonly environment: JsonObject;
  readonly required: Record<string, JsonObject[]>;
  readonly observed: Record<string, JsonObject>;
}

const RESERVED_SPEC_KEYS = [
  "crossplane",
  "compositionRef",
  "compositionSelector",
  "compositionRevisionRef",
  "compositionRevisionSelector",
  "compositionUpdatePolicy",
  "claimRef",
  "resourceRef",
  "resourceRefs",
  "writeConnectionSecretToRef",
  "publishConnectionDetailsTo",
  "environmentConfigRefs",
];

export function inputsOf(request: RunFunctionRequest): Inputs {
  const environment = contextValue(request, ENVIRONMENT_KEY);
  return {
    xr: request.observed?.composite?.resource ?? {},
    environment: isObject(environment) ? environment : {},
    required: mapValues(request.requiredResources, ({ items }) => items.map(({ resource }) => resource ?? {})),
    observed: mapValues(request.observed?.resources ?? {}, ({ resource }) => resource ?? {}),
  };
}

/** What is filled into `out.input`. Only metadata, and the observed resources of a module that opted in, may be empty. */
export function payloadOf({ xr, environment, required, observed }: Inputs, observes: boolean): JsonObject {
  const { name, namespace } = identityOf(xr);
  const unlessEmpty = (key: string, value: JsonObject): JsonObject =>
    Object.keys(value).length > 0 ? { [key]: value } : {};
  return {
    ...unlessEmpty("spec", without(objectAt(xr, "spec") ?? {}, ...RESERVED_SPEC_KEYS)),
    metadata: { ...(name && { name }), ...(namespace && { namespace }) },
    ...unlessEmpty("environment", environment),
    ...unlessEmpty("requiredResources", required),
    ...(observes && { observedResources: observed }),
  };
}

/** The top level is a Go struct, so it keeps its order, which CUE's errors follow. */
export function payloadJson(payload: JsonObject): string {
  const fields = Object.entries(payload).map(([key, value]) => `"${key}":${marshalJson(value)}`);
  return `{${fields.join(",")}}`;
}

/** The data as the module completed it. Whatever it left alone is shared, so that a trace holds it once. */
export function withAdditions(data: Json, additions: Additions | null | undefined): Json {
  if (additions?.whole !== undefined) return additions.whole;
  const parts = additions?.parts;
  if (!parts) return data;
  if (Array.isArray(data)) return data.map((item, index) => withAdditions(item, parts[index]));
  const fields = isObject(data) ? data : {};
  return { ...fields, ...mapValues(parts, (part, key) => withAdditions(own(fields, key) ?? null, part)) };
}
