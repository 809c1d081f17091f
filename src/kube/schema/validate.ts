import { quote } from "../go-string.ts";
import { isObject, type Json, type JsonObject, jsonEqual, listAt, type Path, valueAt } from "../json.ts";
import { matchesFormat } from "./formats.ts";
import { allowsField, fieldSchema, itemSchema, type Schema } from "./structure.ts";

export interface Violation {
  readonly path: Path;
  /** In the API server's words, with the path in front: `spec.size: Required value`. */
  readonly message: string;
}

export function pathText(path: Path): string {
  return path.map((part, i) => (typeof part === "number" ? `[${part}]` : i === 0 ? part : `.${part}`)).join("");
}

function violation(path: Path, cause: string): Violation {
  return { path, message: `${pathText(path) || "<nil>"}: ${cause}` };
}

const shown = (value: Json): string => (typeof value === "string" ? quote(value) : JSON.stringify(value));

function typeOf(value: Json): string {
  if (value === null) return "null";
  if (Array.isArray(value)) return "array";
  return typeof value === "number" && Number.isInteger(value) ? "integer" : typeof value;
}

function matchesPattern(pattern: string, text: string): boolean {
  const [, flags = "", source = ""] = /^(?:\(\?([ims]+)\))?(.*)$/s.exec(pattern) ?? [];
  // Syntax that Go has and JavaScript lacks or reads differently is not checked, so as never to refuse a good value.
  if (/\[:\w+:\]|\\[AzQ]|\\p[^{]/.test(source)) return true;
  try {
    return new RegExp(source, /\\p/i.test(source) ? `${flags}u` : flags).test(text);
  } catch {
    return true;
  }
}

/** What is wrong with a value itself, leaving its children aside. */
function* faults(value: Json, schema: JsonObject, path: Path): Generator<string> {
  const invalid = (rule: string, what = shown(value)): string =>
    `Invalid value: ${what}: ${pathText(path)} in body ${rule}`;
  const limit = (key: string): number => (typeof schema[key] === "number" ? schema[key] : Number.NaN);

  if (Array.isArray(schema.enum) && !schema.enum.some((option) => jsonEqual(option, value))) {
    const options = schema.enum.map((option) => quote(typeof option === "string" ? option : shown(option)));
    yield `Unsupported value: ${shown(value)}: supported values: ${options.join(", ")}`;
  }
  if (typeof value === "string") {
    const { pattern, format } = schema;
    const length = schema.maxLength === undefined && schema.minLength === undefined ? 0 : [...value].length;
    if (length > limit("maxLength")) yield `Too long: may not be more than ${schema.maxLength} bytes`;
    if (length < limit("minLength")) yield invalid(`should be at least ${schema.minLength} chars long`);
    if (typeof pattern === "string" && !matchesPattern(pattern, value)) yield invalid(`should match '${pattern}'`);
    if (typeof format === "string" && !matchesFormat(format, value)) {
      yield invalid(`must be of type ${format}: ${shown(value)}`);
    }
  } else if (typeof value === "number") {
    if (value > limit("maximum") || (schema.exclusiveMaximum === true && value === schema.maximum)) {
      yield invalid(`should be less than ${schema.exclusiveMaximum ? "" : "or equal to "}${schema.maximum}`);
    }
    if (value < limit("minimum") || (schema.exclusiveMinimum === true && value === schema.minimum)) {
      yield invalid(`should be greater than ${schema.exclusiveMinimum ? "" : "or equal to "}${schema.minimum}`);
    }
    const times = value / limit("multipleOf");
    if (Math.abs(times - Math.round(times)) > 1e-9) yield invalid(`should be a multiple of ${schema.multipleOf}`);
  } else if (typeof value === "object" && value !== null) {
    const unit = Array.isArray(value) ? "Items" : "Properties";
    const count = Object.keys(value).length;
    if (count > limit(`max${unit}`)) yield `Too many: ${count}: must have at most ${limit(`max${unit}`)} items`;
    if (count < limit(`min${unit}`)) {
      yield invalid(`should have at least ${limit(`min${unit}`)} ${unit.toLowerCase()}`, String(count));
    }
  }

  const fits = (option: Json): boolean => !isObject(option) || validate(value, option).length === 0;
  const broken = (rule: string): string => `Invalid value: "": ${quote(pathText(path))} ${rule}`;
  if (Array.isArray(schema.anyOf) && !schema.anyOf.some(fits))
    yield broken("must validate at least one schema (anyOf)");
  if (Array.isArray(schema.oneOf) && schema.oneOf.filter(fits).length !== 1) {
    yield broken("must validate one and only one schema (oneOf)");
  }
  if (isObject(schema.not) && fits(schema.not)) yield broken("must not validate the schema (not)");
}

/** What tells an item of a `set` or `map` list from the others. Undefined for a list that is one value. */
export function itemIdentity(item: Json, list: Schema): Json | undefined {
  const type = list?.["x-kubernetes-list-type"];
  if (type !== "map") return type === "set" ? item : undefined;
  const keys = listAt(list, "x-kubernetes-list-map-keys").map(String).sort();
  return Object.fromEntries(
    keys.map((key) => [key, valueAt(item, key) ?? fieldSchema(itemSchema(list), key)?.default ?? null]),
  );
}

function check(value: Json, schema: Schema, path: Path, found: Violation[]): void {
  if (schema === undefined || (value === null && schema.nullable === true)) return;
  const actual = typeOf(value);
  const wanted = schema["x-kubernetes-int-or-string"] === true ? "integer,string" : schema.type;
  if (typeof wanted === "string" && !wanted.includes(actual) && !(wanted === "number" && actual === "integer")) {
    found.push(
      violation(path, `Invalid value: "${actual}": ${pathText(path)} in body must be of type ${wanted}: "${actual}"`),
    );
    return;
  }
  for (const fault of faults(value, schema, path)) found.push(violation(path, fault));
  for (const part of listAt(schema, "allOf").filter(isObject)) check(value, part, path, found);

  if (Array.isArray(value)) {
    const seen = new Set<string>();
    for (const [i, item] of value.entries()) {
      check(item, itemSchema(schema), [...path, i], found);
      const identity = itemIdentity(item, schema);
      if (identity === undefined) continue;
      if (seen.has(shown(identity))) found.push(violation([...path, i], `Duplicate value: ${shown(identity)}`));
      seen.add(shown(identity));
    }
  } else if (isObject(value)) {
    for (const key of listAt(schema, "required").map(String)) {
      if (!Object.hasOwn(value, key)) found.push(violation([...path, key], "Required value"));
    }
    for (const [key, child] of Object.entries(value)) {
      const inner = fieldSchema(schema, key);
      if (inner) check(child, inner, [...path, key], found);
    }
  }
}

/** How a value breaks a structural schema. Default it first, as the API server does. CEL rules are not evaluated. */
export function validate(value: Json, schema: Schema): Violation[] {
  const found: Violation[] = [];
  check(value, schema, [], found);
  return found;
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
