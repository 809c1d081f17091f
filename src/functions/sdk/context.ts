import { type Json, own } from "../../kube/json.ts";
import type { RunFunctionRequest, RunFunctionResponse } from "../../protocol/messages.ts";

export const ENVIRONMENT_KEY = "apiextensions.crossplane.io/environment";
export const EXTRA_RESOURCES_KEY = "apiextensions.crossplane.io/extra-resources";

export function contextValue(request: RunFunctionRequest, key: string): Json | undefined {
  return own(request.context, key);
}

export function setContextKey(response: RunFunctionResponse, key: string, value: Json): void {
  response.context = { ...response.context, [key]: value };
}
