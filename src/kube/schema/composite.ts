import { type JsonObject, listAt, objectAt, valueAt } from "../json.ts";
import { PRESERVE, type Schema } from "./structure.ts";

export type CompositeScope = "Namespaced" | "Cluster" | "LegacyCluster";

const STRING = { type: "string" };
const TIME = { type: "string", format: "date-time" };

const objectOf = (properties: JsonObject, required: string[] = []): JsonObject => ({
  type: "object",
  properties,
  required,
});

function strings(required: string[], optional: string[] = []): JsonObject {
  return objectOf(Object.fromEntries([...required, ...optional].map((key) => [key, STRING])), required);
}

const SELECTOR = objectOf({ matchLabels: { type: "object", additionalProperties: STRING } }, ["matchLabels"]);

const CONDITIONS = {
  type: "array",
  "x-kubernetes-list-type": "map",
  "x-kubernetes-list-map-keys": ["type"],
  items: objectOf(
    {
      lastTransitionTime: TIME,
      message: STRING,
      reason: STRING,
      status: STRING,
      type: STRING,
      observedGeneration: { type: "integer" },
    },
    ["lastTransitionTime", "reason", "status", "type"],
  ),
};

function specMachinery(scope: CompositeScope, updatePolicy: string | undefined): JsonObject {
  const fields = {
    compositionRef: strings(["name"]),
    compositionSelector: SELECTOR,
    compositionRevisionRef: strings(["name"]),
    compositionRevisionSelector: SELECTOR,
    compositionUpdatePolicy: {
      ...STRING,
      enum: ["Automatic", "Manual"],
      ...(updatePolicy && { default: updatePolicy }),
    },
    resourceRefs: {
      type: "array",
      items: strings(["apiVersion", "kind"], scope === "Namespaced" ? ["name"] : ["name", "namespace"]),
    },
  };
  if (scope !== "LegacyCluster") return { crossplane: objectOf(fields) };
  const claimRef = strings(["apiVersion", "kind", "namespace", "name"]);
  return { ...fields, claimRef, writeConnectionSecretToRef: strings(["name", "namespace"]) };
}

function statusMachinery(scope: CompositeScope): JsonObject {
  if (scope !== "LegacyCluster") return { conditions: CONDITIONS };
  return {
    conditions: CONDITIONS,
    connectionDetails: objectOf({ lastPublishedTime: TIME }),
    claimConditionTypes: { type: "array", "x-kubernetes-list-type": "set", items: STRING },
  };
}

function section(declared: Schema, machinery: JsonObject, open: boolean): JsonObject {
  return {
    type: "object",
    properties: { ...objectAt(declared, "properties"), ...machinery },
    required: [...listAt(declared, "required")],
    "x-kubernetes-validations": [...listAt(declared, "x-kubernetes-validations")],
    ...(declared?.oneOf !== undefined && { oneOf: declared.oneOf }),
    ...(open && { [PRESERVE]: true }),
  };
}

/** The schema of the CRD that Crossplane makes from an XRD's. Without one, spec and status may hold anything. */
export function compositeSchema(declared: Schema, scope: CompositeScope, updatePolicy: string | undefined): JsonObject {
  const spec = objectAt(declared, "properties", "spec");
  const nameLimit = valueAt(declared, "properties", "metadata", "properties", "name", "maxLength");
  const maxLength = typeof nameLimit === "number" ? Math.min(nameLimit, 63) : 63;
  return {
    type: "object",
    "x-kubernetes-validations": [...listAt(declared, "x-kubernetes-validations")],
    properties: {
      apiVersion: STRING,
      kind: STRING,
      metadata: { ...objectOf({ name: { ...STRING, maxLength } }), [PRESERVE]: true },
      spec: section(spec, specMachinery(scope, updatePolicy), !declared || spec?.[PRESERVE] === true),
      // Crossplane carries x-kubernetes-preserve-unknown-fields over for spec, but not for status.
      status: section(objectAt(declared, "properties", "status"), statusMachinery(scope), !declared),
    },
  };
}
