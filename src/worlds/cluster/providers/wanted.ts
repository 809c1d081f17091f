import { timestamp } from "../../../kube/conditions.ts";
import { isObject, type Json, listAt, objectAt, type Path } from "../../../kube/json.ts";
import { memo } from "../../../kube/memo.ts";
import { fieldSchema, itemSchema, type Schema } from "../../../kube/schema/structure.ts";
import type { Read, Shape } from "./reads/trail.ts";

/** The reads of one field, and of the fields within it. */
export interface Wanted {
  readonly within: Map<string | number, Wanted>;
  readonly comparedWith: Json[];
  readonly shapes: Set<Shape>;
  /** The schema of the XR's field that a patch copies it to. */
  destination?: Schema;
}

/** A value that code tests for in order to tell that something is wrong or unfinished. */
const UNHEALTHY =
  /fail|err|pend|ing$|delet|unknown|degrad|unavail|unhealth|unready|inactive|invalid|not|stop|stall|disabl|suspend|false|none|null|progress|outofsync|\*|^$/i;

export const isHealthy = (value: Json): boolean =>
  typeof value !== "string" || /^(?:running|serving|installed)$/i.test(value) || !UNHEALTHY.test(value);

const blank = (): Wanted => ({ within: new Map(), comparedWith: [], shapes: new Set() });

const schemaAt = (schema: Schema, path: Path): Schema =>
  path.reduce((outer, key) => (typeof key === "number" ? itemSchema(outer) : fieldSchema(outer, key)), schema);

export function wantedBy(reads: readonly Read[], xrSchema?: Schema): Wanted {
  const root = blank();
  for (const { path, comparedWith, shape, copiedTo } of reads) {
    const field = path.reduce((parent, key) => {
      const child = parent.within.get(key) ?? blank();
      parent.within.set(key, child);
      return child;
    }, root);
    if (comparedWith !== undefined) field.comparedWith.push(comparedWith);
    if (shape) field.shapes.add(shape);
    if (copiedTo) field.destination ??= schemaAt(xrSchema, copiedTo);
  }
  return root;
}

/** The types of condition that code waits for in a list of conditions. */
export function conditionTypes(list: Wanted | undefined): string[] {
  const compared = [...(list?.within.values() ?? [])].flatMap((item) => item.within.get("type")?.comparedWith ?? []);
  return [...new Set(compared.filter(isHealthy).map(String))];
}

/** The fields of an XR's status, at any depth, by name. Code mostly passes a value on under the name that it had. */
export const fieldsByName = memo((schema: NonNullable<Schema>): ReadonlyMap<string, Schema> => {
  const fields = new Map<string, Schema>();
  const pending: Schema[] = [fieldSchema(schema, "status")];
  for (const outer of pending) {
    for (const key of Object.keys(objectAt(outer, "properties") ?? {}).filter((each) => each !== "conditions")) {
      if (!fields.has(key)) fields.set(key, fieldSchema(outer, key));
      pending.push(fieldSchema(outer, key));
    }
    if (itemSchema(outer)) pending.push(itemSchema(outer));
  }
  return fields;
});

/** Makes a value fit a schema's type and choices. */
export function typed(value: Json, schema: Schema): Json {
  const choices = listAt(schema, "enum");
  if (choices.length > 0 && !choices.includes(value)) return choices.find(isHealthy) ?? choices[0] ?? value;
  switch (schema?.type) {
    case "string":
      if (schema.format === "date-time") return timestamp(0);
      return isObject(value) ? "{}" : String(value);
    case "integer":
    case "number":
      return typeof value === "number" ? value : Number(value) || Math.max(1, Number(schema.minimum ?? 1));
    case "boolean":
      return value !== false;
    case "object":
      return {};
    default:
      return value;
  }
}
