import { isObject, type Json, type JsonObject, own } from "../kube/json.ts";
import type { Trace } from "./trace.ts";

type Operator = (value: unknown, operand: Json) => boolean;

/** No list operator holds for an empty or absent list, so that a run that did nothing passes nothing. */
function onList(holds: (items: readonly unknown[], fits: (item: unknown) => boolean) => boolean): Operator {
  return (value, operand) => Array.isArray(value) && value.length > 0 && holds(value, (item) => matches(item, operand));
}

const OPERATORS = new Map<string, Operator>([
  ["$first", onList((items, fits) => fits(items[0]))],
  ["$last", onList((items, fits) => fits(items.at(-1)))],
  ["$some", onList((items, fits) => items.some(fits))],
  ["$every", onList((items, fits) => items.every(fits))],
  ["$none", onList((items, fits) => !items.some(fits))],
  ["$not", (value, operand) => !matches(value, operand)],
  ["$contains", (value, operand) => typeof value === "string" && value.includes(String(operand))],
]);

function matches(value: unknown, pattern: Json): boolean {
  if (pattern === null) return value === undefined || value === null;
  if (Array.isArray(pattern)) {
    return Array.isArray(value) && value.length === pattern.length && pattern.every((p, i) => matches(value[i], p));
  }
  if (!isObject(pattern)) return value === pattern;
  const parts = Object.entries(pattern);
  if (parts.length === 0) return isObject(value);
  return parts.every(
    ([key, part]) => OPERATORS.get(key)?.(value, part) ?? (isObject(value) && matches(own(value, key), part)),
  );
}

/** Keys that start with `$` but name no operator. */
export function unknownOperators(pattern: Json): string[] {
  if (typeof pattern !== "object" || pattern === null) return [];
  return Object.entries(pattern).flatMap(([key, part]) =>
    key.startsWith("$") && !OPERATORS.has(key) ? [key] : unknownOperators(part),
  );
}

/** Whether a trace matches a pattern of a lesson's task. A run that was stopped proves nothing. */
export function meets(trace: Trace, pattern: JsonObject): boolean {
  return trace.cutShort === undefined && matches(trace, pattern);
}
