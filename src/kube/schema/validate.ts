import { isObject, type Json, type Path } from "../json.ts";
import { allowsField, fieldSchema, itemSchema, type Schema } from "./structure.ts";

export function pathText(path: Path): string {
  return path.map((part, i) => (typeof part === "number" ? `[${part}]` : i === 0 ? part : `.${part}`)).join("");
}

/** The fields that the schema does not declare. The API server prunes them from an update, and refuses an apply. */
export function undeclaredFields(value: Json, schema: Schema, path: Path = []): Path[] {
  if (schema === undefined) return [];
  if (Array.isArray(value)) return value.flatMap((item, i) => undeclaredFields(item, itemSchema(schema), [...path, i]));
  if (!isObject(value) || schema.type !== "object") return [];
  return Object.entries(value).flatMap(([key, child]) =>
    allowsField(schema, key) ? undeclaredFields(child, fieldSchema(schema, key), [...path, key]) : [[...path, key]],
  );
}
