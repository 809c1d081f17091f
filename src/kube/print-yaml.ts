import { isObject, type Json } from "./json.ts";
import { compareYamlKeys } from "./print/key-order.ts";
import { simpleKey, stringLines } from "./print/scalar.ts";
import { numberText } from "./print/scalar-style.ts";

const isBlock = (value: Json): boolean => typeof value === "object" && value !== null && Object.keys(value).length > 0;

/** Writes a value that starts at `column`. A block's entries, or a string's further lines, start at `indent`. */
function write(out: string[], value: Json, column: number, indent: number): void {
  if (typeof value === "string") out.push(stringLines(value, column, Math.max(indent, 2)));
  else if (typeof value === "number") out.push(`${numberText(value)}\n`);
  else if (!isBlock(value)) out.push(`${JSON.stringify(value)}\n`);
  else if (Array.isArray(value)) {
    for (const [i, item] of value.entries()) {
      out.push(`${" ".repeat(i === 0 ? indent - column : indent)}- `);
      write(out, item, indent + 2, indent + 2);
    }
  } else if (isObject(value)) {
    const entries = Object.entries(value).sort(([a], [b]) => compareYamlKeys(a, b));
    for (const [i, [key, item]] of entries.entries()) {
      out.push(" ".repeat(i === 0 ? indent - column : indent));
      writeEntry(out, key, item ?? null, indent);
    }
  }
}

function writeEntry(out: string[], key: string, value: Json, indent: number): void {
  const simple = simpleKey(key);
  if (simple === undefined) {
    out.push(`? ${stringLines(key, indent + 2, indent + 2)}${" ".repeat(indent)}: `);
    write(out, value, indent + 2, indent + 2);
  } else if (isBlock(value)) {
    out.push(`${simple}:\n`);
    write(out, value, 0, Array.isArray(value) ? indent : indent + 2);
  } else {
    out.push(`${simple}: `);
    write(out, value, indent + simple.length + 2, indent + 2);
  }
}

/** One document, without `---`, byte for byte as sigs.k8s.io/yaml prints it. */
export function printYaml(value: Json): string {
  const out: string[] = [];
  write(out, value, 0, 0);
  return out.join("");
}
