import { isPrintable, quote } from "../../../kube/go-string.ts";
import { type Directive, pad } from "./directive.ts";
import { formatFloat } from "./float.ts";

const BASES = new Map(Object.entries({ v: 10, d: 10, b: 2, o: 8, O: 8, x: 16, X: 16 }));

/** Undefined when the verb is not one for integers. */
export function printInteger(value: bigint, directive: Directive): string | undefined {
  const { verb, width, precision, sharp, plus } = directive;
  if (verb === "c") return pad(runeOf(value), directive);
  if (verb === "q") return pad(quote(runeOf(value), "'", plus), directive);
  if (verb === "U") {
    const code = BigInt.asUintN(64, value);
    const shown = sharp && isRune(code) && isPrintable(runeOf(code)) ? ` '${runeOf(code)}'` : "";
    const digits = code.toString(16).padStart(Math.max(precision ?? 0, 4), "0");
    return pad(`U+${digits.toUpperCase()}${shown}`, directive, false);
  }
  const base = BASES.get(verb);
  if (base === undefined) return undefined;
  if (precision === 0 && value === 0n) return pad("", directive, false);
  const sign = signOf(value < 0n, directive);
  const least = precision ?? (directive.zero && !directive.minus ? (width ?? 0) - sign.length : 0);
  const digits = (value < 0n ? -value : value).toString(base).padStart(least, "0");
  const marker = base === 2 ? "0b" : base === 16 ? "0x" : base === 8 && digits[0] !== "0" ? "0" : "";
  const text = `${sign}${verb === "O" ? "0o" : ""}${sharp ? marker : ""}${digits}`;
  return pad(verb === "X" ? text.toUpperCase() : text, directive, false);
}

/** Undefined when the verb is not one for floats. */
export function printFloat(value: number, directive: Directive): string | undefined {
  if (!/[vbgGxXfFeE]/.test(directive.verb)) return undefined;
  const verb = directive.verb.replace("v", "g").replace("F", "f");
  const precision = directive.precision ?? (/[feE]/.test(verb) ? 6 : -1);
  const formatted = formatFloat(value, verb, precision);
  const sign = signOf(formatted.startsWith("-"), directive);
  const plain = formatted.replace(/^[-+]/, "");
  if (!Number.isFinite(value)) return pad((sign || (value > 0 ? "+" : "")) + plain, directive, false);
  const number = directive.sharp && verb !== "b" ? withPoint(plain, verb, precision) : plain;
  if (directive.zero && !directive.minus) return sign + number.padStart((directive.width ?? 0) - sign.length, "0");
  return pad(sign + number, directive);
}

/** The `#` flag: always a decimal point, and for `%g` and `%x` the trailing zeros too. */
function withPoint(number: string, verb: string, precision: number): string {
  const exponent = number.search(/[xX]/.test(verb) ? /[pP]/ : /[eE]/);
  const body = exponent < 0 ? number : number.slice(0, exponent);
  const wanted = /[gGx]/.test(verb) ? (precision < 0 ? 6 : precision) : 0;
  const significant = body === "0" ? 1 : body.replace(".", "").replace(/^0+/, "").length;
  const zeros = "0".repeat(Math.max(wanted - significant, 0));
  return `${body}${body.includes(".") ? "" : "."}${zeros}${number.slice(body.length)}`;
}

function signOf(negative: boolean, { plus, space }: Directive): string {
  return negative ? "-" : plus ? "+" : space ? " " : "";
}

function isRune(code: bigint): boolean {
  return code >= 0n && code <= 0x10ffffn && (code < 0xd800n || code > 0xdfffn);
}

function runeOf(code: bigint): string {
  return isRune(code) ? String.fromCodePoint(Number(code)) : "\ufffd";
}
