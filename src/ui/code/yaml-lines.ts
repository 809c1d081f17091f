import { isObject, type Json, type Path } from "../../kube/json.ts";
import { compareYamlKeys } from "../../kube/print/key-order.ts";
import { printYaml } from "../../kube/print-yaml.ts";
import type { Line } from "./line.ts";

export function hasParts(value: Json | undefined): boolean {
  if (Array.isArray(value)) return value.length > 0;
  return isObject(value) && Object.keys(value).length > 0;
}

export function yamlKey(key: string): string {
  const printed = printYaml(key).trimEnd();
  return `${printed.includes("\n") ? JSON.stringify(key) : printed}:`;
}

function* scalarLines(value: Json, lead: string, key: string | undefined, path: Path): Generator<Line> {
  const [first = "", ...rest] = printYaml(value).slice(0, -1).split("\n");
  if (!first.startsWith("|")) {
    // The view wraps to its own width, so the printer's folding at 80 columns is undone.
    const text = rest.length === 0 ? first : JSON.stringify(value);
    yield { lead, key, text, path, style: typeof value === "string" ? undefined : "literal" };
    return;
  }
  yield { lead, key, text: first, path, style: "comment" };
  const indent = " ".repeat(key === undefined ? Math.max(0, lead.length - 2) : lead.length);
  for (const text of rest) yield { lead: indent, text };
}

export function* fieldLines(key: string, value: Json, lead: string, path: Path): Generator<Line> {
  if (!hasParts(value)) return yield* scalarLines(value, lead, yamlKey(key), path);
  yield { lead, key: yamlKey(key) };
  yield* yamlLines(value, " ".repeat(lead.length + (Array.isArray(value) ? 0 : 2)), path);
}

export function* yamlLines(value: Json, lead = "", path: Path = []): Generator<Line> {
  const indent = " ".repeat(lead.length);
  if (!hasParts(value)) yield* scalarLines(value, lead, undefined, path);
  else if (Array.isArray(value)) {
    for (const [i, item] of value.entries()) yield* yamlLines(item, `${i === 0 ? lead : indent}- `, [...path, i]);
  } else if (isObject(value)) {
    const fields = Object.entries(value).sort(([a], [b]) => compareYamlKeys(a, b));
    for (const [i, [key, item]] of fields.entries()) {
      yield* fieldLines(key, item ?? null, i === 0 ? lead : indent, [...path, key]);
    }
  }
}
