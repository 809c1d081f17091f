import { suffixFor } from "../kube/claim.ts";
import { type JsonObject, objectAt, stringAt, valueAt, without } from "../kube/json.ts";
import { memo } from "../kube/memo.ts";
import { withMetadata } from "../kube/metadata.ts";
import type { SourceDocument } from "../kube/source.ts";
import { RESOURCE_NAME } from "./objects.ts";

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

/** With the name that a cluster would have generated, if it has a `generateName` or is composed, as render prints them. */
const named = memo((object: JsonObject): JsonObject => {
  const key = stringAt(object, "metadata", "annotations", RESOURCE_NAME);
  const prefix = stringAt(object, "metadata", "generateName") || (key && `${String(object.kind).toLowerCase()}-`);
  if (!prefix || valueAt(object, "metadata", "name")) return object;
  return withMetadata(object, { name: prefix.slice(0, 58) + suffixFor(`${object.kind}/${prefix}/${key}`) });
});

export function withName(document: SourceDocument): SourceDocument {
  const object = named(document.object);
  return object === document.object ? document : { ...document, object };
}

export function asWritten(document: SourceDocument): SourceDocument {
  const object = withoutBookkeeping(document.object);
  return object === document.object ? document : { ...document, object };
}
