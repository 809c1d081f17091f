import { getField } from "../../kube/field-path/access.ts";
import { isObject, type Json, type JsonObject, type Path } from "../../kube/json.ts";
import { sortedEntries } from "../../kube/order.ts";
import { TemplateFault } from "./fault.ts";
import type { Manifest } from "./output.ts";

/** A Go type, as far as decoding JSON into it can fail. `name` is what Go's errors call it. */
export type GoType = { readonly name: string; readonly embeddedIn?: string } & (
  | { readonly holds: "string" | "number" | "object" }
  | { readonly holds: "array" | "object"; readonly items: GoType }
  | { readonly holds: "object"; readonly fields: ReadonlyMap<string, GoType> }
);

export const STRING: GoType = { name: "string", holds: "string" };
const OBJECT: GoType = { name: "map[string]interface {}", holds: "object" };

/** A top-level field of a document, as upstream's `GetValueInto` checks it. `prefix` starts the Fatal result. */
export function decodeField(manifest: Manifest, field: string, type: GoType, prefix: string): Json {
  const { value, error } = getField(manifest.object, [field]);
  if (value === undefined) throw new TemplateFault(`${prefix}: ${error}`, { range: manifest.locate() });
  const mismatch = firstMismatch(value, type, [field], "");
  if (mismatch === undefined) return value;
  throw new TemplateFault(`${prefix}: cannot unmarshal value from JSON: ${mismatch.message}`, {
    message: `${mismatch.path.join(".")} must be ${mismatch.wanted}`,
    range: manifest.locate(mismatch.path),
    ...(mismatch.wanted === WANTED.string && { wantsString: true }),
  });
}

/** Null decodes as an empty map. */
export function decodeObject(manifest: Manifest, field: string, prefix: string, type: GoType = OBJECT): JsonObject {
  const value = decodeField(manifest, field, type, prefix);
  return isObject(value) ? value : {};
}

const WANTED = { string: "a string, so quote it", number: "a number", array: "a list", object: "a mapping" };

function jsonType(value: Json): string {
  if (Array.isArray(value)) return "array";
  return typeof value === "boolean" ? "bool" : typeof value;
}

function firstMismatch(
  value: Json,
  type: GoType,
  path: Path,
  structField: string,
): { readonly message: string; readonly wanted: string; readonly path: Path } | undefined {
  if (value === null) return undefined;
  if (jsonType(value) !== type.holds) {
    const target = structField ? `Go struct field ${structField}` : "Go value";
    const message = `json: cannot unmarshal ${jsonType(value)} into ${target} of type ${type.name}`;
    return { message, wanted: WANTED[type.holds], path };
  }
  const entries = Array.isArray(value) ? [...value.entries()] : isObject(value) ? sortedEntries(value) : [];
  for (const [key, item] of entries) {
    let mismatch: ReturnType<typeof firstMismatch>;
    if ("items" in type) mismatch = firstMismatch(item, type.items, [...path, key], structField);
    else if ("fields" in type) {
      const field = type.fields.get(String(key));
      const through = field?.embeddedIn ? `${field.embeddedIn}.` : "";
      mismatch =
        field && firstMismatch(item, field, [...path, key], `${type.name.replace("main.", "")}.${through}${key}`);
    }
    if (mismatch) return mismatch;
  }
  return undefined;
}
