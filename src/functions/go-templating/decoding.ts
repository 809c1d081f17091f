import { getField } from "../../kube/field-path/access.ts";
import { isObject, type Json, type JsonObject } from "../../kube/json.ts";
import { firstMismatch, type GoType, OBJECT, WANTED } from "../sdk/go-decoding.ts";
import { TemplateFault } from "./fault.ts";
import type { Manifest } from "./output.ts";

/** A top-level field of a document, as upstream's `GetValueInto` checks it. `prefix` starts the Fatal result. */
export function decodeField(manifest: Manifest, field: string, type: GoType, prefix: string): Json {
  const { value, error } = getField(manifest.object, [field]);
  if (value === undefined) throw new TemplateFault(`${prefix}: ${error}`, { range: manifest.locate() });
  const mismatch = firstMismatch(value, type, [field]);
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
