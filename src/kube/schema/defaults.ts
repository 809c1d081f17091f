import { isObject, type Json, type JsonObject, objectAt, valueAt } from "../json.ts";
import { allowsField, mapChildren, type Schema } from "./structure.ts";

function defaulted(given: Json, schema: Schema): Json {
  if (schema === undefined) return given;
  let value = given === null && schema.nullable !== true ? (schema.default ?? null) : given;
  for (const [key, property] of Object.entries(objectAt(schema, "properties") ?? {})) {
    const fallback = valueAt(property, "default") ?? null;
    if (fallback !== null && isObject(value) && !Object.hasOwn(value, key)) value = { ...value, [key]: fallback };
  }
  return mapChildren(value, schema, defaulted);
}

/** Structural defaulting: a default fills a missing or null field, but only where its parent exists. */
export function withDefaults(object: JsonObject, schema: Schema): JsonObject {
  const result = defaulted(object, schema);
  return isObject(result) ? result : object;
}

function prunedValue(value: Json, schema: Schema): Json {
  if (schema === undefined) return value;
  return mapChildren(value, schema, (child, inner, key) => {
    if (key === undefined) return prunedValue(child, inner);
    if (!allowsField(schema, key)) return undefined;
    if (key === "metadata" && schema["x-kubernetes-embedded-resource"] === true) return child;
    const strayNull = child === null && inner !== undefined && inner.nullable !== true && inner.default === undefined;
    return strayNull ? undefined : prunedValue(child, inner);
  });
}

/** Without the fields that the schema does not declare, and the nulls that it does not allow. */
export function pruned(object: JsonObject, schema: Schema): JsonObject {
  const result = prunedValue(object, schema);
  return isObject(result) ? result : object;
}
