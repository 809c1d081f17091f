import { getField } from "../../../kube/field-path/access.ts";
import { quote } from "../../../kube/go-string.ts";
import type { Json, JsonObject } from "../../../kube/json.ts";
import { compareBytes } from "../../../kube/order.ts";
import { Fault } from "../fault.ts";
import { goTypeOf } from "../go-value.ts";
import type { LabelSelector } from "./schema.ts";

const AT = ["selector", "sortByFieldPath"];

/** A selector's matches in ascending order, cut to its maximum. A missing value sorts as its type's zero. */
export function sortAndCut(objects: readonly JsonObject[], selector: LabelSelector): JsonObject[] {
  let sample: Json = null;
  const keyed: { object: JsonObject; key: Json }[] = [];
  for (const object of objects) {
    const { value: key = null, error, missing } = getField(object, selector.sortByFieldPath || "metadata.name");
    if (error !== undefined && !missing) throw new Fault(error, AT);
    sample ??= key;
    if (key !== null && goTypeOf(key) !== goTypeOf(sample)) {
      const types = `${quote(goTypeOf(sample))} and ${quote(goTypeOf(key))}`;
      throw new Fault(`cannot sort values of different types ${types}`, AT);
    }
    keyed.push({ object, key });
  }
  if (typeof sample === "string") keyed.sort((a, b) => compareBytes(String(a.key ?? ""), String(b.key ?? "")));
  else if (typeof sample === "number") keyed.sort((a, b) => Number(a.key) - Number(b.key));
  else if (sample !== null && keyed.length > 1) {
    const kind = Array.isArray(sample) ? "slice" : typeof sample === "boolean" ? "bool" : "map";
    throw new Fault(`unsupported type "${kind}" for sorting`, AT);
  }
  return keyed.slice(0, selector.maxMatch).map(({ object }) => object);
}
