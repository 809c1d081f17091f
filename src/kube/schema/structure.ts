import { isObject, type Json, type JsonObject, objectAt, own, setOwn } from "../json.ts";

/** A structural OpenAPI schema, as a CRD holds one. Undefined stands for a part that may hold anything. */
export type Schema = JsonObject | undefined;

export const PRESERVE = "x-kubernetes-preserve-unknown-fields";

export function fieldSchema(schema: Schema, key: string): Schema {
  const declared = own(objectAt(schema, "properties"), key) ?? schema?.additionalProperties;
  return isObject(declared) ? declared : undefined;
}

export const itemSchema = (schema: Schema): Schema => objectAt(schema, "items");

/** Whether the API server keeps this field of an object. */
export function allowsField(schema: Schema, key: string): boolean {
  if (schema === undefined || schema[PRESERVE] === true || schema.additionalProperties === true) return true;
  if (schema["x-kubernetes-embedded-resource"] === true && ["apiVersion", "kind", "metadata"].includes(key))
    return true;
  return fieldSchema(schema, key) !== undefined;
}

/** Changes each item or field, and drops a field for undefined. Gives back the value itself when nothing changed. */
export function mapChildren(
  value: Json,
  schema: JsonObject,
  change: (child: Json, schema: Schema, key?: string) => Json | undefined,
): Json {
  if (Array.isArray(value)) {
    const items = value.map((item) => change(item, itemSchema(schema)) ?? null);
    return items.every((item, i) => item === value[i]) ? value : items;
  }
  if (!isObject(value)) return value;
  let result = value;
  for (const [key, child] of Object.entries(value)) {
    const changed = change(child, fieldSchema(schema, key), key);
    if (changed === child) continue;
    if (result === value) result = { ...value };
    if (changed === undefined) delete result[key];
    else setOwn(result, key, changed);
  }
  return result;
}
