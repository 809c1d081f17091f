import type { ScalarNode } from "./node.ts";

type Scalar = ScalarNode["value"];

function words(list: string, value: Scalar): [string, Scalar][] {
  return list.split(" ").map((word) => [word, value]);
}

const WORDS = new Map([
  ...words("y Y yes Yes YES on On ON true True TRUE", true),
  ...words("n N no No NO off Off OFF false False FALSE", false),
  ...words(" ~ null Null NULL", null),
  ...words(".nan .NaN .NAN", Number.NaN),
  ...words(".inf .Inf .INF +.inf +.Inf +.INF", Number.POSITIVE_INFINITY),
  ...words("-.inf -.Inf -.INF", Number.NEGATIVE_INFINITY),
]);

const INTEGER = /^([-+]?)(0[xX][0-9a-fA-F]+|0[oO]?[0-7]+|0[bB][01]+|0|[1-9][0-9]*)$/;
const FLOAT = /^[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?$/;

function integer(text: string): number | undefined {
  const [, sign, digits] = (text.length <= 80 && INTEGER.exec(text)) || [];
  if (digits === undefined) return undefined;
  const size = BigInt(digits.replace(/^0(?=[0-7])/, "0o"));
  const fits = sign === "-" ? size <= 2n ** 63n : size < 2n ** (sign === "+" ? 63n : 64n);
  return fits ? Number(sign === "-" ? -size : size) : undefined;
}

/** What an unquoted scalar means to Kubernetes: YAML 1.1, less its dates and base 60 numbers. */
export function plainValue(text: string): Scalar {
  const word = text.length <= 5 ? WORDS.get(text) : undefined;
  if (word !== undefined) return word;
  if (!/^[-+.0-9]/.test(text)) return text;
  const digits = text.replace(text.startsWith(".") ? /(?<=\d)_(?=\d)/g : /_/g, "");
  const number = integer(digits) ?? (FLOAT.test(digits) ? Number(digits) : Number.NaN);
  // Adding zero turns -0 into 0, as the trip through JSON does.
  return Number.isFinite(number) ? number + 0 : text;
}

const TAG_CHECKS = new Map<string, (value: Scalar) => boolean>([
  ["int", Number.isInteger],
  ["float", (value) => typeof value === "number"],
  ["bool", (value) => typeof value === "boolean"],
  ["null", (value) => value === null],
]);

/** The value of a scalar with a tag such as `!!int`, or undefined if the text is not of that type. */
export function taggedValue(tag: string, text: string): Scalar | undefined {
  if (tag === "binary") return fromBase64(text);
  const check = TAG_CHECKS.get(tag);
  if (!check) return text;
  const value = plainValue(text);
  return check(value) ? value : undefined;
}

function fromBase64(text: string): string | undefined {
  try {
    return new TextDecoder().decode(Uint8Array.from(atob(text), (character) => character.charCodeAt(0)));
  } catch {
    return undefined;
  }
}

/** JSON keys are strings. Upstream prints a key that is a float with 32 bits of precision. */
export function keyText(value: boolean | number | string, source: string): string {
  if (typeof value !== "number") return String(value);
  if (Number.isNaN(value)) return ".nan";
  if (integer(source.replaceAll("_", "")) !== undefined) return String(value);
  const single = Math.fround(value);
  if (!Number.isFinite(single)) return single < 0 ? "-.inf" : ".inf";
  let digits = 1;
  while (Math.fround(Number(single.toPrecision(digits))) !== single) digits++;
  const shortest = Number(single.toPrecision(digits));
  const size = Math.abs(shortest);
  if (size === 0 || (size >= 1e-4 && size < 1e6)) return String(shortest);
  return shortest.toExponential().replace(/e([-+])(\d)$/, "e$10$2");
}
