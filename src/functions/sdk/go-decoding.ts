import { decodeBase64 } from "../../kube/base64.ts";
import { isObject, type Json, type Path } from "../../kube/json.ts";
import { sortedEntries } from "../../kube/order.ts";

/** A Go type, as far as decoding JSON into it can fail. `name` is what Go's errors call it. */
export type GoType = { readonly name: string; readonly embeddedIn?: string } & (
  | { readonly holds: "string" | "number" | "bool" | "object" }
  | { readonly holds: "array" | "object"; readonly items: GoType }
  | { readonly holds: "object"; readonly fields: ReadonlyMap<string, GoType> }
);

export const STRING: GoType = { name: "string", holds: "string" };
export const OBJECT: GoType = { name: "map[string]interface {}", holds: "object" };

export const WANTED = {
  string: "a string, so quote it",
  number: "a number",
  bool: "true or false",
  array: "a list",
  object: "a mapping",
};

function jsonType(value: Json): string {
  if (Array.isArray(value)) return "array";
  return typeof value === "boolean" ? "bool" : typeof value;
}

/** What `json.Unmarshal` first objects to in the value at this path. */
export function firstMismatch(
  value: Json,
  type: GoType,
  path: Path,
  structField = "",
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
      // Go names the innermost struct, and then every field on the way to it.
      const through = structField.replace(/^\w+/, "") + (field?.embeddedIn ? `.${field.embeddedIn}` : "");
      mismatch =
        field && firstMismatch(item, field, [...path, key], `${type.name.replace(/^\w+\./, "")}${through}.${key}`);
    }
    if (mismatch) return mismatch;
  }
  return undefined;
}

/** What Go's base64 decoder gives beside its error: the groups of four characters that came before it. */
export function decodeBase64Start(text: string): Uint8Array {
  const joined = text.replace(/[\r\n]/g, "");
  const stop = joined.search(/[^A-Za-z0-9+/]|$/);
  const whole = stop - (stop % 4);
  const withPadding = decodeBase64(joined.slice(0, whole + 4)).bytes;
  return withPadding ?? decodeBase64(joined.slice(0, whole)).bytes ?? new Uint8Array();
}
