export type ScalarStyle = "plain" | "single" | "double" | "literal";

const WORDS =
  /^(?:|~|[yYnN]|[Yy]es|YES|[Nn]o|NO|[Tt]rue|TRUE|[Ff]alse|FALSE|[Oo]n|ON|[Oo]ff|OFF|[Nn]ull|NULL|\.(?:nan|NaN|NAN)|[-+]?\.(?:inf|Inf|INF))$/;
const FLOAT = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?$/;
const DOT_FLOAT = /^\.\d+(?:_\d+)*(?:[eE][-+]?\d+(?:_\d+)*)?$/;
const PREFIXED_INTEGER = /^([-+]?)(0[xX][\da-fA-F]+|0[oO][0-7]+|0[bB][01]+)$/;
const BASE_60 = /^[-+]?\d[\d_]*(?::[0-5]?\d)+(?:\.[\d_]*)?$/;
const TIMESTAMP =
  /^(\d{4})-(\d\d?)-(\d\d?)(?:([Tt]| +)(\d\d?):(\d\d?):(\d\d?)(?:[.,]\d+)?(Z|[-+](?:[01]\d|2[0-4]):(?:[0-5]\d|60))?)?$/;

/** Everything but the characters that go-yaml writes as they are. A tab and an emoji are both escaped. */
export const UNPRINTABLE = /[^\n\x20-\x7e\xa0-\ud7ff\ue000-\ufefe\uff00-\ufffd]/u;
export const LINE_BREAK = /[\n\r\x85\u2028\u2029]/;
const INDICATOR = /^(?:---|\.\.\.|[#,[\]{}&*!|>'"%@`]|[-?](?: |$))|:(?: |$)| #/;

function isTimestamp(text: string): boolean {
  const [, year, month, day, separator, hour = 0, minute = 0, second = 0, zone] = TIMESTAMP.exec(text) ?? [];
  if (year === undefined || (separator !== undefined && separator.startsWith(" ") === (zone !== undefined))) {
    return false;
  }
  const date = new Date(Date.UTC(2000 + (Number(year) % 400), Number(month) - 1, Number(day)));
  return date.getUTCMonth() === Number(month) - 1 && Number(hour) < 24 && Number(minute) < 60 && Number(second) < 60;
}

function isNumber(text: string): boolean {
  const bare = text.replaceAll("_", "");
  if (text.startsWith(".")) return DOT_FLOAT.test(text) && Number.isFinite(Number(bare));
  if (FLOAT.test(bare)) return Number.isFinite(Number(bare));
  const [, sign, digits] = PREFIXED_INTEGER.exec(bare) ?? [];
  if (digits === undefined) return /^0b[-+][01]{1,63}$/.test(bare);
  return BigInt(digits) < (sign ? 2n ** 63n + (sign === "-" ? 1n : 0n) : 2n ** 64n);
}

function readsAsAnotherType(text: string): boolean {
  return WORDS.test(text) || (/^[-+.\d]/.test(text) && (isNumber(text) || isTimestamp(text) || BASE_60.test(text)));
}

export function styleOf(text: string): ScalarStyle {
  if (UNPRINTABLE.test(text) || / [\n\u2028\u2029]/.test(text)) return "double";
  if (text.includes("\n")) return text.endsWith(" ") ? "double" : "literal";
  if (readsAsAnotherType(text) || /[\u2028\u2029] /.test(text)) return "double";
  return /^ | $|[\u2028\u2029]/.test(text) || INDICATOR.test(text) ? "single" : "plain";
}

/** A number as it comes out of JSON read by go-yaml: a 64-bit integer if it is one, else Go's shortest `%g`. */
export function numberText(value: number): string {
  if (Number.isNaN(value)) return ".nan";
  if (!Number.isFinite(value)) return value > 0 ? ".inf" : "-.inf";
  if (Number.isInteger(value) && value > -(2 ** 63) && value < 2 ** 64) return String(value);
  const [digits, exponent = ""] = value.toExponential().split("e");
  if (Number(exponent) >= -4 && Number(exponent) < 6) return String(value);
  return `${digits}e${exponent[0]}${exponent.slice(1).padStart(2, "0")}`;
}
