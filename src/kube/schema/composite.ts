import { type JsonObject, listAt, objectAt, valueAt } from "../json.ts";
import { PRESERVE, type Schema } from "./structure.ts";

/** An XRD's scope. `BeforeV2` is every XR of Crossplane v1, whose references have no namespace. */
export type CompositeScope = "Namespaced" | "Cluster" | "LegacyCluster" | "BeforeV2";

const isLegacy = (scope: CompositeScope): boolean => scope === "LegacyCluster" || scope === "BeforeV2";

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

const STRING_MAP = { type: "object", additionalProperties: STRING };
const SELECTOR = objectOf({ matchLabels: STRING_MAP }, ["matchLabels"]);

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

function selection(updatePolicy?: string): JsonObject {
  return {
    compositionRef: strings(["name"]),
    compositionSelector: SELECTOR,
    compositionRevisionRef: strings(["name"]),
    compositionRevisionSelector: SELECTOR,
    compositionUpdatePolicy: {
      ...STRING,
      enum: ["Automatic", "Manual"],
      ...(updatePolicy && { default: updatePolicy }),
    },
  };
}

/** For external secret stores, which v2 removed. */
function publishing(scope: CompositeScope): JsonObject {
  if (scope !== "BeforeV2") return {};
  const configRef = { ...strings([], ["name"]), default: { name: "default" } };
  const metadata = objectOf({ labels: STRING_MAP, annotations: STRING_MAP, type: STRING });
  return { publishConnectionDetailsTo: objectOf({ name: STRING, configRef, metadata }, ["name"]) };
}

function specMachinery(scope: CompositeScope, updatePolicy: string | undefined): JsonObject {
  const optional = scope === "Namespaced" || scope === "BeforeV2" ? ["name"] : ["name", "namespace"];
  const fields = {
    ...selection(updatePolicy),
    resourceRefs: { type: "array", items: strings(["apiVersion", "kind"], optional) },
  };
  if (!isLegacy(scope)) return { crossplane: objectOf(fields) };
  const claimRef = strings(["apiVersion", "kind", "namespace", "name"]);
  return { ...fields, ...publishing(scope), claimRef, writeConnectionSecretToRef: strings(["name", "namespace"]) };
}

function statusMachinery(scope: CompositeScope): JsonObject {
  if (!isLegacy(scope)) return { conditions: CONDITIONS };
  return {
    conditions: CONDITIONS,
    connectionDetails: objectOf({ lastPublishedTime: TIME }),
    claimConditionTypes: { type: "array", "x-kubernetes-list-type": "set", items: STRING },
  };
}

function section(declared: Schema, machinery: JsonObject, others: JsonObject): JsonObject {
  return {
    type: "object",
    properties: { ...objectAt(declared, "properties"), ...machinery },
    required: [...listAt(declared, "required")],
    "x-kubernetes-validations": [...listAt(declared, "x-kubernetes-validations")],
    ...(declared?.oneOf !== undefined && { oneOf: declared.oneOf }),
    ...others,
  };
}

/** Unlike x-kubernetes-preserve-unknown-fields on the parent, this leaves Crossplane's own fields as strict as ever. */
const ANY_OTHER_FIELD = { additionalProperties: { [PRESERVE]: true, nullable: true } };

function withMachinery(declared: Schema, inSpec: JsonObject, inStatus: JsonObject): JsonObject {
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
      spec: section(spec, inSpec, declared ? (spec?.[PRESERVE] === true ? { [PRESERVE]: true } : {}) : ANY_OTHER_FIELD),
      // Crossplane carries x-kubernetes-preserve-unknown-fields over for spec, but not for status.
      status: section(objectAt(declared, "properties", "status"), inStatus, declared ? {} : ANY_OTHER_FIELD),
    },
  };
}

/** The schema of the CRD that Crossplane makes from an XRD's. Without one, spec and status may hold anything. */
export function compositeSchema(declared: Schema, scope: CompositeScope, updatePolicy: string | undefined): JsonObject {
  return withMachinery(declared, specMachinery(scope, updatePolicy), statusMachinery(scope));
}

/** The same, for the XRD's claims. */
export function claimSchema(declared: Schema, scope: CompositeScope, deletePolicy: string): JsonObject {
  const inSpec = {
    ...selection(),
    ...publishing(scope),
    compositeDeletePolicy: { ...STRING, enum: ["Background", "Foreground"], default: deletePolicy },
    resourceRef: strings(["apiVersion", "kind", "name"]),
    writeConnectionSecretToRef: strings(["name"]),
  };
  return withMachinery(declared, inSpec, statusMachinery("LegacyCluster"));
}
