import { type JsonObject, objectAt } from "../../kube/json.ts";
import { EXTRA_RESOURCES_KEY, setContextKey } from "../sdk/context.ts";
import { mergeDeep } from "../sdk/merge.ts";
import { decodeObject } from "./decoding.ts";
import type { Draft } from "./draft.ts";
import { dataOf } from "./job.ts";
import type { Manifest } from "./output.ts";

/** Upstream merges over the request's context, which sees its own writes only if it had a key to begin with. */
function mergeBase({ request, response }: Draft): JsonObject {
  return Object.keys(request.context ?? {}).length === 0 ? {} : (response.context ?? {});
}

export function addContext(draft: Draft, manifest: Manifest): void {
  const data = decodeObject(manifest, "data", "cannot get Contexts from input");
  if (Object.keys(data).length === 0) return;
  draft.response.context = { ...draft.response.context, ...mergeDeep(mergeBase(draft), data, { override: true }) };
}

/** Copies the delivered resources into the context, for later steps. */
export function addDeliveredToContext(draft: Draft): void {
  const data = dataOf(draft.request);
  for (const field of ["extraResources", "requiredResources"]) {
    const delivered = objectAt(data, field);
    if (delivered === undefined) continue;
    setContextKey(draft.response, EXTRA_RESOURCES_KEY, {
      ...objectAt(mergeBase(draft), EXTRA_RESOURCES_KEY),
      ...delivered,
    });
  }
}
