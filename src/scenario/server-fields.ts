import { type JsonObject, objectAt, without } from "../kube/json.ts";
import { memo } from "../kube/memo.ts";
import type { SourceDocument } from "../kube/source.ts";

export const LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

const BOOKKEEPING = ["managedFields", "resourceVersion", "generation", "selfLink"];

/** An object without what another API server and kubectl wrote on it. One that has none of it is returned itself. */
export const withoutBookkeeping = memo((object: JsonObject): JsonObject => {
  const metadata = objectAt(object, "metadata") ?? {};
  const annotations = objectAt(metadata, "annotations") ?? {};
  const wasApplied = LAST_APPLIED in annotations;
  if (!wasApplied && !BOOKKEEPING.some((key) => key in metadata)) return object;
  const kept = without(metadata, ...BOOKKEEPING);
  if (wasApplied) kept.annotations = without(annotations, LAST_APPLIED);
  if (wasApplied && Object.keys(annotations).length === 1) delete kept.annotations;
  return { ...object, metadata: kept };
});

export function asWritten(document: SourceDocument): SourceDocument {
  const object = withoutBookkeeping(document.object);
  return object === document.object ? document : { ...document, object };
}
