import { bytesOf, quote } from "../go-string.ts";
import type { Path } from "../json.ts";

/** Its message is crossplane-runtime's. `missing` tells an absent value from a bad path or a value of the wrong type. */
export class FieldPathError extends Error {
  readonly missing: boolean;

  constructor(message: string, missing = false) {
    super(message);
    this.missing = missing;
  }
}

export const WILDCARD = "*";
const MAX_UINT32 = 2 ** 32 - 1;

/** Reads `a.b`, `a[0]` and `a[x.y/z]`. Only bare digits in brackets are an index. Throws a FieldPathError. */
export function parseFieldPath(text: string): Path {
  const fault = (what: string, at: number): FieldPathError =>
    new FieldPathError(`cannot parse path ${quote(text)}: ${what} at position ${bytesOf(text.slice(0, at)).length}`);
  const separator = /[.[\]]/g;
  const path: (string | number)[] = [];
  for (let start = 0; start < text.length; ) {
    separator.lastIndex = start;
    const at = separator.exec(text)?.index ?? text.length;
    if (at > start) path.push(trimQuotes(text.slice(start, at)));
    start = at + 1;
    if (text[at] === "]") throw fault("unexpected ']'", at);
    if (text[at] === ".") {
      if (at === 0 || start === text.length) throw fault("unexpected '.'", at);
      if (text[start] === "." || text[start] === "[") throw fault(`unexpected '${text[start]}'`, start);
    }
    if (text[at] === "[") {
      const end = text.indexOf("]", at);
      if (end < 0) throw fault("unterminated '['", at);
      const inside = text.slice(start, end);
      if (inside === "") throw fault("unexpected ']'", end);
      if (inside.includes("[")) throw fault("unexpected '['", start + inside.indexOf("["));
      path.push(/^\d+$/.test(inside) && Number(inside) <= MAX_UINT32 ? Number(inside) : trimQuotes(inside));
      start = end + 1;
    }
  }
  return path;
}

/** As crossplane-runtime prints it. A key that holds a bracket, or has a quote at an end, does not read back. */
export function printFieldPath(path: Path): string {
  return path
    .map((key) => (typeof key === "number" || key === WILDCARD || key.includes(".") ? `[${key}]` : `.${key}`))
    .join("")
    .replace(/^\./, "");
}

function trimQuotes(text: string): string {
  const start = text.search(/[^'"]/);
  if (start < 0) return "";
  let end = text.length;
  while (text[end - 1] === "'" || text[end - 1] === '"') end--;
  return text.slice(start, end);
}
