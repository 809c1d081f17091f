import { DELETION_ATTEMPT, IN_USE_LABEL } from "../crossplane/usages/in-use.ts";
import { COMPOSITE_LABEL, RESOURCE_NAME } from "../crossplane/xr.ts";
import { type JsonObject, objectAt, without } from "../kube/json.ts";

/** What Crossplane, a provider or the API server writes on a composed resource for its own books. */
const LABELS = [COMPOSITE_LABEL, IN_USE_LABEL, "crossplane.io/claim-name", "crossplane.io/claim-namespace"];
const ANNOTATIONS = [
  RESOURCE_NAME,
  DELETION_ATTEMPT,
  "crossplane.io/external-create-pending",
  "crossplane.io/external-create-succeeded",
  "crossplane.io/external-create-failed",
];
const XR_FIELDS = ["resourceRefs", "compositionRevisionRef"];

/** A composed resource without its status and bookkeeping: the part that a Composition answers for. */
export function authored(object: JsonObject, isXr: boolean): JsonObject {
  const metadata = {
    labels: without(objectAt(object, "metadata", "labels") ?? {}, ...LABELS),
    annotations: without(objectAt(object, "metadata", "annotations") ?? {}, ...ANNOTATIONS),
  };
  const spec = objectAt(object, "spec");
  const rest = { ...without(object, "status"), metadata };
  if (!isXr || !spec) return rest;
  const crossplane = without(objectAt(spec, "crossplane") ?? {}, ...XR_FIELDS);
  return { ...rest, spec: { ...without(spec, ...XR_FIELDS), crossplane } };
}
