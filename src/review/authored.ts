import { type JsonObject, objectAt, without } from "../kube/json.ts";

/** What Crossplane, a provider or the API server writes on a composed resource for its own books. */
const LABELS = ["crossplane.io/composite", "crossplane.io/claim-name", "crossplane.io/claim-namespace"];
const ANNOTATIONS = [
  "crossplane.io/composition-resource-name",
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
