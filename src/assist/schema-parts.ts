import type { JsonObject } from "../kube/json.ts";

export function text(description: string): JsonObject {
  return { type: "string", description };
}

/** An object that takes no other fields than these. */
export function closed(description: string, properties: JsonObject, required: string[] = []): JsonObject {
  return { type: "object", description, properties, required, additionalProperties: false };
}

export function listOf(description: string, items: JsonObject): JsonObject {
  return { type: "array", description, items };
}

export function textMap(description: string): JsonObject {
  return { type: "object", description, additionalProperties: { type: "string" } };
}

export const TYPE_FIELDS: JsonObject = {
  apiVersion: text("The API group and version."),
  kind: text("The kind of object."),
};

export const METADATA: JsonObject = {
  type: "object",
  description: "The object's name, labels and annotations.",
  properties: {
    name: text("Unique among objects of this kind in a namespace."),
    namespace: text("Only for an object of a namespaced kind."),
    labels: textMap("What selectors match. Quote values such as true and 1."),
    annotations: textMap("Any other notes. Quote values such as true and 1."),
  },
};
