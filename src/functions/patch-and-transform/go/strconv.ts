import { quote } from "../../../kube/go-string.ts";
import { Fault } from "../../sdk/fault.ts";

const DECIMAL = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;
const HEXADECIMAL = /^([-+]?)0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?p([-+]?\d+)$/i;

function failure(name: string, text: string, why = "invalid syntax"): Fault {
  return new Fault(`strconv.${name}: parsing ${quote(text)}: ${why}`);
}

export function fitsInt64(value: bigint): boolean {
  return BigInt.asIntN(64, value) === value;
}

/** Go's `int64(float)` on amd64, where whatever does not fit becomes the least int64. */
export function truncate(value: number): bigint {
  return Math.abs(value) < 2 ** 63 ? BigInt(Math.trunc(value)) : -(2n ** 63n);
}

export function parseBool(text: string): boolean {
  if (/^(?:1|t|T|true|TRUE|True)$/.test(text)) return true;
  if (/^(?:0|f|F|false|FALSE|False)$/.test(text)) return false;
  throw failure("ParseBool", text);
}

export function parseInt64(text: string): bigint {
  const [start = "", digits = ""] = /^[-+]?(\d+)/.exec(text) ?? [];
  // Go notices an overflow of 64 bits before it reaches a later bad character.
  if (digits === "" || (start !== text && BigInt(digits) < 2n ** 64n)) throw failure("ParseInt", text);
  if (!fitsInt64(BigInt(start))) throw failure("ParseInt", text, "value out of range");
  return BigInt(start);
}

export function parseFloat64(text: string): number {
  if (/^[-+]?inf(?:inity)?$/i.test(text)) return text.startsWith("-") ? -Infinity : Infinity;
  if (/^nan$/i.test(text)) return Number.NaN;
  const separator = /^[-+]?0x/i.test(text) ? /(?<=[\da-fx])_(?=[\da-f])/gi : /(?<=\d)_(?=\d)/g;
  const plain = text.replace(separator, "");
  const value = DECIMAL.test(plain) ? Number(plain) : parseHexadecimal(plain);
  if (value === undefined) throw failure("ParseFloat", text);
  if (!Number.isFinite(value)) throw failure("ParseFloat", text, "value out of range");
  return value;
}

function parseHexadecimal(text: string): number | undefined {
  const [, sign, whole, fraction = "", power] = HEXADECIMAL.exec(text) ?? [];
  if (sign === undefined) return undefined;
  const mantissa = BigInt(`0x${whole}${fraction}`);
  const bound = 1100 + 4 * text.length;
  const exponent = Math.max(-bound, Math.min(bound, Number(power) - 4 * fraction.length));
  // Every binary fraction has an exact decimal form, which Number then rounds correctly.
  const decimal = exponent < 0 ? `${mantissa * 5n ** BigInt(-exponent)}e${exponent}` : mantissa << BigInt(exponent);
  return Number(`${sign}${decimal}`);
}
