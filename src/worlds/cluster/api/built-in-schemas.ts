import type { Kind } from "../../../kube/identity.ts";
import { type JsonObject, objectAt } from "../../../kube/json.ts";
import { PRESERVE, type Schema } from "../../../kube/schema/structure.ts";

const STRING = { type: "string" };
const STRINGS = { type: "object", additionalProperties: STRING };
const BOOLEAN = { type: "boolean" };

const METADATA = {
  type: "object",
  properties: {
    generateName: STRING,
    labels: STRINGS,
    annotations: STRINGS,
    finalizers: { type: "array", "x-kubernetes-list-type": "set", items: STRING },
    ownerReferences: {
      type: "array",
      "x-kubernetes-list-type": "map",
      "x-kubernetes-list-map-keys": ["uid"],
      items: { type: "object", "x-kubernetes-map-type": "atomic", [PRESERVE]: true },
    },
  },
};

const CORE = new Map<string, JsonObject>([
  ["ConfigMap", { type: "object", properties: { data: STRINGS, binaryData: STRINGS, immutable: BOOLEAN } }],
  ["Secret", { type: "object", properties: { data: STRINGS, stringData: STRINGS, type: STRING, immutable: BOOLEAN } }],
]);

const ANYTHING = { type: "object", [PRESERVE]: true };

/** The types of an object's content, which decide how an apply merges and whether it is refused. */
export function shapeOf({ apiVersion, kind }: Kind, schema: Schema): JsonObject {
  const root: JsonObject = schema ?? (apiVersion === "v1" ? CORE.get(kind) : undefined) ?? ANYTHING;
  return { ...root, properties: { ...objectAt(root, "properties"), metadata: METADATA } };
}
