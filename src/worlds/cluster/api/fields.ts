import { isObject, type Json, type JsonObject, jsonEqual, objectAt } from "../../../kube/json.ts";
import { fieldSchema, itemSchema, type Schema } from "../../../kube/schema/structure.ts";
import { itemIdentity } from "../../../kube/schema/validate.ts";

/** A set of fields as `managedFields` spells it: `f:` a field, `k:` or `v:` a list item, and `.` the parent itself. */
export type Fields = JsonObject;

export interface Part {
  readonly value: Json;
  readonly schema: Schema;
}

export const isEmpty = (fields: Fields): boolean => Object.keys(fields).length === 0;

/** The parts of a value that can have owners of their own, by their names in a field set. Undefined for an atomic one. */
export function partsOf(value: Json | undefined, schema: Schema): Map<string, Part> | undefined {
  const parts = new Map<string, Part>();
  if (isObject(value)) {
    if (schema?.["x-kubernetes-map-type"] === "atomic") return undefined;
    for (const [key, child] of Object.entries(value))
      parts.set(`f:${key}`, { value: child, schema: fieldSchema(schema, key) });
    return parts;
  }
  const type = schema?.["x-kubernetes-list-type"];
  if (!Array.isArray(value) || (type !== "map" && type !== "set")) return undefined;
  for (const item of value) {
    const name = `${type === "map" ? "k" : "v"}:${JSON.stringify(itemIdentity(item, schema))}`;
    parts.set(name, { value: item, schema: itemSchema(schema) });
  }
  return parts;
}

/** Every field that an applied configuration mentions. */
export function fieldsOf(value: Json, schema: Schema): Fields {
  const fields: Fields = {};
  for (const [name, part] of partsOf(value, schema) ?? []) {
    const inner = fieldsOf(part.value, part.schema);
    const declared =
      name.startsWith("f:") && (schema === undefined || objectAt(schema, "properties", name.slice(2)) !== undefined);
    fields[name] = declared || isEmpty(inner) ? inner : { ".": {}, ...inner };
  }
  return fields;
}

/** The fields that an update added or changed, if any. */
export function changedFields(before: Json | undefined, after: Json, schema: Schema): Fields | undefined {
  if (before === after) return undefined;
  const parts = partsOf(after, schema);
  if (parts === undefined) return jsonEqual(before, after) ? undefined : {};
  const old = partsOf(before, schema);
  const fields: Fields = {};
  for (const [name, part] of parts) {
    const inner = changedFields(old?.get(name)?.value, part.value, part.schema);
    if (inner) fields[name] = inner;
  }
  if (isEmpty(fields)) return old ? undefined : {};
  return old ? fields : { ".": {}, ...fields };
}

/** Those of an owner's fields that someone else's write neither changed nor removed, if any. */
export function untouchedFields(
  fields: Fields,
  before: Json | undefined,
  after: Json | undefined,
  schema: Schema,
): Fields | undefined {
  if (before === after) return fields;
  const [old, parts] = [partsOf(before, schema), partsOf(after, schema)];
  if (old === undefined || parts === undefined) return jsonEqual(before, after) ? fields : undefined;
  if (isEmpty(fields)) return fields;
  const kept: Fields = {};
  for (const name of Object.keys(fields)) {
    const part = parts.get(name);
    const inner = untouchedFields(objectAt(fields, name) ?? {}, old.get(name)?.value, part?.value, part?.schema);
    if (inner) kept[name] = inner;
  }
  if (isEmpty(kept)) return undefined;
  return Object.keys(kept).every((name) => name === ".") ? {} : kept;
}

export function union(a: Fields | undefined, b: Fields): Fields {
  if (a === undefined) return b;
  if (isEmpty(a) !== isEmpty(b)) return { ".": {}, ...a, ...b };
  const both = { ...a };
  for (const name of Object.keys(b)) both[name] = union(objectAt(a, name), objectAt(b, name) ?? {});
  return both;
}
