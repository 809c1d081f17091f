import { isControlledByAnother } from "../../crossplane/observe.ts";
import { annotationOf, RESOURCE_NAME, resourceRefsOf } from "../../crossplane/xr.ts";
import { identityOf } from "../../kube/identity.ts";
import type { JsonObject } from "../../kube/json.ts";
import { compareBytes } from "../../kube/order.ts";
import type { ApiServer } from "./api/server.ts";

/** The XR's composed resources that exist now, by composition resource name. */
export function composedOf({ catalog, store }: ApiServer, xr: JsonObject): Map<string, JsonObject> {
  const entries = resourceRefsOf(xr, catalog.composite(identityOf(xr))?.legacy ?? false).flatMap((ref) => {
    const object = store.get(catalog.placed(ref));
    const key = annotationOf(object, RESOURCE_NAME);
    return object && key && !isControlledByAnother(object, xr) ? [[key, object] as const] : [];
  });
  return new Map(entries.sort(([a], [b]) => compareBytes(a, b)));
}
