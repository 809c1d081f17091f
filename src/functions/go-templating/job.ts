import { isObject, type JsonObject, without } from "../../kube/json.ts";
import { requestToJson } from "../../protocol/json.ts";
import type { RunFunctionRequest } from "../../protocol/messages.ts";
import { flagValue } from "../sdk/flags.ts";
import type { Input } from "./input.ts";
import type { Job } from "./rendering.ts";

/** What a template sees as `.`: the request, with the old name for delivered resources filled in when it is absent. */
export function dataOf(request: RunFunctionRequest): JsonObject {
  const json: unknown = requestToJson(request);
  const data = isObject(json) ? json : {};
  const { extraResources, requiredResources } = data;
  return extraResources || !requiredResources ? data : { ...data, extraResources: requiredResources };
}

export function jobOf(text: string, input: Input, data: JsonObject, flags: readonly string[] | undefined): Job {
  const { left, right } = input.delims ?? {};
  const defaults = flagValue(flags, "default-options");
  const aliased = data.extraResources !== undefined && data.extraResources === data.requiredResources;
  return {
    source: left === undefined || right === undefined ? { text } : { text, left, right },
    options: input.options ?? (defaults ? defaults.split(",") : []),
    data: aliased ? without(data, "extraResources") : data,
    aliased,
  };
}
