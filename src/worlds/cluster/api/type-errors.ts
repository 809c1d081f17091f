import { isObject, type Json } from "../../../kube/json.ts";
import { sortedEntries } from "../../../kube/order.ts";
import { allowsField, fieldSchema, itemSchema, type Schema } from "../../../kube/schema/structure.ts";
import { itemIdentity } from "../../../kube/schema/validate.ts";

function goType(value: Json): string {
  if (typeof value === "number") return Number.isInteger(value) ? "int64" : "float64";
  if (typeof value === "object") return Array.isArray(value) ? "[]interface {}" : "map[string]interface {}";
  return typeof value === "boolean" ? "bool" : "string";
}

/** Go's `%#v`. */
function literal(value: Json): string {
  if (value === null) return "interface {}(nil)";
  if (typeof value !== "object") return JSON.stringify(value);
  const parts = isObject(value)
    ? sortedEntries(value).map(([key, child]) => `${literal(key)}:${literal(child)}`)
    : value.map(literal);
  return `${goType(value)}{${parts.join(", ")}}`;
}

/** Go's `%v`. */
function plain(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(plain).join(" ")}]`;
  if (!isObject(value)) return String(value ?? "<nil>");
  return `map[${sortedEntries(value)
    .map(([key, child]) => `${key}:${plain(child)}`)
    .join(" ")}]`;
}

function mismatch(value: Json, type: Json | undefined): string | undefined {
  if (type === "string" && typeof value !== "string")
    return `string, got &value.valueUnstructured{Value:${literal(value)}}`;
  if ((type === "integer" || type === "number") && typeof value !== "number")
    return `numeric (int or float), got ${goType(value)}`;
  if (type === "boolean" && typeof value !== "boolean") return `boolean, got &{${plain(value)}}`;
  if (type === "array" && !Array.isArray(value)) return `list, got &{${plain(value)}}`;
  return type === "object" && !isObject(value) ? `map, got &{${plain(value)}}` : undefined;
}

function itemName(identity: Json): string {
  if (!isObject(identity)) return `[=${JSON.stringify(identity)}]`;
  return `[${Object.entries(identity).map(([key, value]) => `${key}=${JSON.stringify(value)}`)}]`;
}

/** Why server-side apply cannot read a configuration as its kind. These are not Invalid errors, so they end a reconcile. */
export function typeErrors(value: Json, schema: Schema, path = "", found: string[] = []): string[] {
  if (schema === undefined || value === null) return found;
  const expected = mismatch(value, schema.type);
  if (expected !== undefined) found.push(`${path}: expected ${expected}`);
  else if (Array.isArray(value)) {
    const seen = new Set<string>();
    for (const [i, item] of value.entries()) {
      const identity = itemIdentity(item, schema);
      const name = identity === undefined ? `[${i}]` : itemName(identity);
      if (seen.has(name)) found.push(`${path}: duplicate entries for key ${name}`);
      seen.add(name);
      typeErrors(item, itemSchema(schema), path + name, found);
    }
  } else if (isObject(value) && schema.type === "object") {
    for (const [key, child] of sortedEntries(value)) {
      if (!allowsField(schema, key)) {
        found.push(`${path}.${key}: field not declared in schema`);
        break;
      }
      typeErrors(child, fieldSchema(schema, key), `${path}.${key}`, found);
    }
  }
  return found;
}
