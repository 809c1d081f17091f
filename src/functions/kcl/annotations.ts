import { type JsonObject, mapValues, objectAt, own, stringAt, without, withValue } from "../../kube/json.ts";
import { NAME_ANNOTATION } from "./outline/outline.ts";

export const READY_ANNOTATION = "krm.kcl.dev/ready";

/** As Kubernetes reads them: one value that is not a string hides them all. */
export function annotationsOf(object: JsonObject): Record<string, string> | undefined {
  const annotations = objectAt(object, "metadata", "annotations");
  if (!annotations || Object.values(annotations).some((value) => typeof (value ?? "") !== "string")) return undefined;
  return mapValues(annotations, (value) => stringAt(value) ?? "");
}

export function withoutAnnotation(object: JsonObject, key: string): JsonObject {
  const annotations = annotationsOf(object);
  return annotations ? withValue(object, ["metadata", "annotations"], without(annotations, key)) : object;
}

export function resourceNameOf(object: JsonObject): string {
  return own(annotationsOf(object), NAME_ANNOTATION) ?? stringAt(object, "metadata", "name") ?? "";
}

/** The YAML writer between the engine and the function drops empty annotations, and then empty metadata. */
export function withoutEmptyMetadata(object: JsonObject): JsonObject {
  const isEmpty = (value: unknown): boolean =>
    value === null || (typeof value === "object" && Object.keys(value).length === 0);
  const written = objectAt(object, "metadata");
  const metadata = written && isEmpty(written.annotations) ? without(written, "annotations") : object.metadata;
  if (isEmpty(metadata)) return without(object, "metadata");
  return metadata === undefined || metadata === written ? object : { ...object, metadata };
}
