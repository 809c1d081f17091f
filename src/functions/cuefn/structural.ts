import { isObject, type Json, type JsonObject, listAt, mapValues, objectAt, own, stringAt } from "../../kube/json.ts";

class NotStructural extends Error {}

/** The keywords that Kubernetes' schema type has and CUE can write. cuefn loses any other, and these when empty. */
const KEYWORDS = new Set(
  `type format title description nullable default enum pattern multipleOf maximum exclusiveMaximum minimum
  exclusiveMinimum maxLength minLength maxItems minItems uniqueItems maxProperties minProperties required properties
  additionalProperties items allOf anyOf oneOf not`.split(/\s+/),
);

/** What only a field's own schema may say, and none of its `allOf`, `anyOf` and `not`. */
const STRUCTURE = ["type", "title", "description", "default", "nullable", "additionalProperties"];

/** An XR's schema from the OpenAPI components `Spec` and `Status`, or undefined if Kubernetes would not take it. */
export function structuralSchema(components: JsonObject): JsonObject | undefined {
  const begun = new Set<string>();
  const inlined = new Map<string, JsonObject>();
  const component = (name: string): JsonObject => {
    const done = inlined.get(name);
    if (done) return done;
    const schema = objectAt(components, name);
    if (!schema || begun.has(name)) throw new NotStructural();
    begun.add(name);
    const result = inline(schema, component);
    inlined.set(name, result);
    return result;
  };
  try {
    const properties = {
      spec: component("Spec"),
      ...(own(components, "Status") ? { status: component("Status") } : {}),
    };
    return completed({ type: "object", properties });
  } catch (cause) {
    if (cause instanceof NotStructural) return undefined;
    throw cause;
  }
}

function inline(schema: JsonObject, component: (name: string) => JsonObject): JsonObject {
  const ref = stringAt(schema, "$ref");
  if (ref) return component(ref.slice(ref.lastIndexOf("/") + 1));
  if (listAt(schema, "oneOf").length > 0 || Array.isArray(schema.items)) throw new NotStructural();
  const child = (value: Json): Json => (isObject(value) ? inline(value, component) : value);
  const kept = Object.entries(schema).filter(([keyword, value]) => KEYWORDS.has(keyword) && !isEmpty(keyword, value));
  return mapValues(Object.fromEntries(kept), (value, keyword) => {
    if (keyword === "properties" && isObject(value)) return mapValues(value, child);
    if ((keyword === "allOf" || keyword === "anyOf") && Array.isArray(value)) return value.map(child);
    return keyword === "items" || keyword === "additionalProperties" || keyword === "not" ? child(value) : value;
  });
}

function isEmpty(keyword: string, value: Json): boolean {
  if (value === null) return true;
  if (["default", "items", "additionalProperties", "not"].includes(keyword)) return false;
  return value === false || value === "" || (typeof value === "object" && Object.keys(value).length === 0);
}

/** Checks a field's schema, and gives `{}` or `[]` as the default of each required field that needs no input. */
function completed(schema: JsonObject): JsonObject {
  if (schema.type === undefined || (schema.type === "array" && !isObject(schema.items))) throw new NotStructural();
  for (const rule of rulesOf(schema)) checkRule(rule, schema);
  const required = new Set(listAt(schema, "required"));
  const child = (value: Json): Json => (isObject(value) ? completed(value) : value);
  return mapValues(schema, (value, keyword) => {
    if (keyword === "items" || keyword === "additionalProperties") return child(value);
    if (keyword !== "properties" || !isObject(value)) return value;
    return mapValues(value, (property, name) => {
      const field = child(property);
      if (!isObject(field) || !required.has(name) || field.default !== undefined || !needsNoInput(field)) return field;
      return { ...field, default: field.type === "array" ? [] : {} };
    });
  });
}

/** An object's own default does not count, as upstream has it. */
function needsNoInput(schema: JsonObject): boolean {
  if (schema.type === "array") return schema.default !== undefined || !schema.minItems;
  if (schema.type !== "object") return schema.default !== undefined;
  return listAt(schema, "required").every((name) => {
    const field = objectAt(schema, "properties", String(name));
    return !field || needsNoInput(field);
  });
}

function rulesOf(schema: JsonObject): JsonObject[] {
  return [...listAt(schema, "allOf"), ...listAt(schema, "anyOf"), schema.not].filter(isObject);
}

/** A rule may only constrain values, and only of fields that the structure has. */
function checkRule(rule: JsonObject, structure: JsonObject | undefined): void {
  if (!structure || STRUCTURE.some((keyword) => rule[keyword] !== undefined)) throw new NotStructural();
  for (const nested of rulesOf(rule)) checkRule(nested, structure);
  if (isObject(rule.items)) checkRule(rule.items, objectAt(structure, "items"));
  for (const [name, property] of Object.entries(objectAt(rule, "properties") ?? {})) {
    if (isObject(property)) checkRule(property, objectAt(structure, "properties", name));
  }
}
