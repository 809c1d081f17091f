import { isObject, type Json, type JsonObject, listAt, mapValues, objectAt, stringAt, valueAt } from "../kube/json.ts";
import { METADATA, TYPE_FIELDS } from "./schema-parts.ts";

export interface Variant {
  readonly apiVersion: string;
  readonly kind: string;
  readonly schema: JsonObject;
}

/**
 * Patterns and formats are left to the run, since JavaScript's differ from Go's. Nothing else is carried over,
 * so an XRD from a link cannot bring references or Markdown with it.
 */
const CARRIED = ["type", "description", "default", "enum", "minLength", "maxLength", "minItems", "maxItems"];

const MACHINERY: JsonObject = {
  crossplane: { description: "Crossplane's own settings, such as compositionRef and compositionSelector." },
  ...Object.fromEntries(
    [
      "claimRef",
      "compositeDeletePolicy",
      "compositionRef",
      "compositionRevisionRef",
      "compositionRevisionSelector",
      "compositionSelector",
      "compositionUpdatePolicy",
      "environmentConfigRefs",
      "publishConnectionDetailsTo",
      "resourceRef",
      "resourceRefs",
      "writeConnectionSecretToRef",
    ].map((name) => [name, { doNotSuggest: true }]),
  ),
};

function bounds(schema: JsonObject): JsonObject {
  const pairs = [
    ["minimum", "exclusiveMinimum"],
    ["maximum", "exclusiveMaximum"],
  ] as const;
  return Object.fromEntries(
    pairs.flatMap(([bound, exclusive]) => {
      const value = schema[bound];
      return typeof value === "number" ? [[schema[exclusive] === true ? exclusive : bound, value]] : [];
    }),
  );
}

/** A structural schema as JSON Schema: a field that would be pruned is unknown, and one with a default is optional. */
function convert(schema: Json | undefined, extra: JsonObject = {}): JsonObject {
  if (!isObject(schema)) return {};
  const converted = {
    ...Object.fromEntries(Object.entries(schema).filter(([key]) => CARRIED.includes(key))),
    ...bounds(schema),
  };
  if (isObject(schema.items)) converted.items = convert(schema.items);
  const properties = objectAt(schema, "properties");
  const open =
    schema["x-kubernetes-preserve-unknown-fields"] === true || schema["x-kubernetes-embedded-resource"] === true;
  if (isObject(schema.additionalProperties)) converted.additionalProperties = convert(schema.additionalProperties);
  else if (properties && !open && schema.additionalProperties !== true) converted.additionalProperties = false;
  converted.properties = { ...mapValues(properties ?? {}, (field) => convert(field)), ...extra };
  converted.required = listAt(schema, "required").filter(
    (name) => typeof name === "string" && valueAt(properties, name, "default") === undefined,
  );
  return converted;
}

/** The schema of each version of an XRD's XR, and of its claim. */
export function variantsOfXrd(xrd: JsonObject): Variant[] {
  const kinds = ["names", "claimNames"].flatMap((names) => stringAt(xrd, "spec", names, "kind") ?? []);
  return listAt(xrd, "spec", "versions").flatMap((version) => {
    const apiVersion = `${stringAt(xrd, "spec", "group")}/${stringAt(version, "name")}`;
    const fields = objectAt(version, "schema", "openAPIV3Schema", "properties");
    const status = { ...convert(fields?.status), additionalProperties: true, required: [] };
    const schema = {
      properties: { ...TYPE_FIELDS, metadata: METADATA, spec: convert(fields?.spec, MACHINERY), status },
    };
    return kinds.map((kind) => ({ apiVersion, kind, schema }));
  });
}
