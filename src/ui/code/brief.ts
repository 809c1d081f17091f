import { differences, pathOf } from "../../kube/differences.ts";
import { printFieldPath } from "../../kube/field-path/syntax.ts";
import { isObject, type Json } from "../../kube/json.ts";
import { count, shortened } from "../wording.ts";

/** A value in a few characters. */
export function briefValue(value: Json | undefined, most = 40): string {
  if (value === undefined) return "nothing";
  if (Array.isArray(value)) return value.length === 0 ? "[]" : `[${count(value.length, "item")}]`;
  if (isObject(value)) {
    const fields = Object.keys(value).length;
    return fields === 0 ? "{}" : `{${count(fields, "field")}}`;
  }
  return JSON.stringify(typeof value === "string" ? shortened(value, most) : value);
}

/** The first difference, such as `spec.replicas 1 → 3`, and whether there are more. */
export function briefChange(before: Json | undefined, after: Json | undefined): string | undefined {
  const [first, second] = differences(before, after);
  if (!first) return undefined;
  const path = printFieldPath(pathOf(first));
  let text = `${path} ${briefValue(first.before, 24)} → ${briefValue(first.after, 24)}`.trim();
  if (path && first.before === undefined) text = `sets ${path}`;
  if (path && first.after === undefined) text = `drops ${path}`;
  return second ? `${text}, and more` : text;
}
