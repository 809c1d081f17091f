import type { Path } from "../json.ts";
import type { SourceRange } from "../source.ts";

const SUSPECT = /[:,[-][ \t]*-?(?:0\d+|\d{16,}|\d+e\d+)[ \t]*(?:$|[,\]}#])/m;
const FILE_MODE = /mode|perm|mask/i;

/** A quick look at a whole text, which spares most from a closer one. */
export function mayHaveMisreadNumber(text: string): boolean {
  return SUSPECT.test(text);
}

/** Follows the number in a sentence. Undefined when it means what it seems to. */
function effectOf(text: string, value: number, key: string): string | undefined {
  const digits = text.replace("-", "");
  if (/^\d+e\d+$/.test(digits)) return Math.abs(value) >= 1e15 ? `is read as the number ${value}` : undefined;
  if (!/^\d+$/.test(digits)) return undefined;
  if (/^0[0-7]+$/.test(digits) && Number(digits) !== Math.abs(value))
    return FILE_MODE.test(key) ? undefined : `is read as octal, and becomes ${value}`;
  if (/^0\d/.test(digits)) return FILE_MODE.test(key) ? undefined : `loses its leading zero, and becomes ${value}`;
  return digits.length < 16 || BigInt(value) === BigInt(text)
    ? undefined
    : `is rounded to ${BigInt(value)}, because functions receive every number as a float`;
}

/** For the number that ends a range on this line: how it is written, what becomes of it, and its offset in the line. */
export function misreading(
  line: string,
  { endColumn }: SourceRange,
  path: Path,
  value: number,
): { readonly text: string; readonly effect: string; readonly column: number } | undefined {
  const mark = line.startsWith("\uFEFF") ? 1 : 0;
  const found = /(?<![\w.*-])-?\d\w*$/.exec(line.slice(0, endColumn === undefined ? undefined : endColumn - 1 + mark));
  const effect =
    found &&
    Number.isFinite(value) &&
    effectOf(found[0], value, String(path.findLast((key) => typeof key === "string")));
  return effect ? { text: found[0], effect, column: found.index } : undefined;
}
