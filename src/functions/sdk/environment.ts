import type { Branch } from "../../kube/field-path/access.ts";
import { isObject, type JsonObject } from "../../kube/json.ts";
import type { RunFunctionRequest } from "../../protocol/messages.ts";
import { contextValue, ENVIRONMENT_KEY } from "./context.ts";

/** The environment in the request's context. Anything but an object counts as empty. */
export function incomingEnvironment(request: RunFunctionRequest): JsonObject {
  const environment = contextValue(request, ENVIRONMENT_KEY);
  return isObject(environment) ? environment : {};
}

/** An object's type as apimachinery reads it: an apiVersion with two slashes voids the kind too. */
export function declaredType({ apiVersion, kind }: Branch<bigint>): { apiVersion: string; kind: string } {
  const version = typeof apiVersion === "string" && apiVersion !== "/" ? apiVersion : "";
  if (version.split("/").length > 2) return { apiVersion: "", kind: "" };
  return { apiVersion: version, kind: typeof kind === "string" ? kind : "" };
}

export function typedEnvironment(environment: JsonObject): JsonObject {
  const { apiVersion, kind } = declaredType(environment);
  if (apiVersion !== "" || kind !== "") return environment;
  return { ...environment, apiVersion: "internal.crossplane.io/v1alpha1", kind: "Environment" };
}
