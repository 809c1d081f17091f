/** The value is 0.digits × 10^point. Zero has no digits. */
interface Decimal {
  readonly digits: string;
  readonly point: number;
}

/** Go's `strconv.FormatFloat` for a float64. A negative precision asks for the fewest digits that read back. */
export function formatFloat(value: number, verb: string, precision: number): string {
  if (Number.isNaN(value)) return "NaN";
  if (!Number.isFinite(value)) return value > 0 ? "+Inf" : "-Inf";
  if (value < 0 || Object.is(value, -0)) return `-${formatFloat(-value, verb, precision)}`;
  if (/[EGX]/.test(verb)) return formatFloat(value, verb.toLowerCase(), precision).toUpperCase();
  if (verb === "b") {
    const { mantissa, exponent } = binaryParts(value);
    return `${mantissa}p${signed(exponent, 1)}`;
  }
  if (verb === "x") return hexadecimal(value, precision);
  if (precision < 0) {
    const decimal = shortest(value);
    return verb === "e" || (verb === "g" && needsExponent(decimal, 6)) ? scientific(decimal) : fixed(decimal);
  }
  const whole = exact(value);
  if (verb === "e") return scientific(rounded(whole, precision + 1), precision);
  if (verb === "f") return fixed(rounded(whole, whole.point + precision), precision);
  const decimal = rounded(whole, precision || 1);
  return needsExponent(decimal, precision || 1) ? scientific(decimal) : fixed(decimal);
}

function needsExponent({ point }: Decimal, digits: number): boolean {
  return point < -3 || point > digits;
}

function binaryParts(value: number): { mantissa: bigint; exponent: number } {
  const view = new DataView(new ArrayBuffer(8));
  view.setFloat64(0, value);
  const biased = view.getUint16(0) >> 4;
  const fraction = BigInt.asUintN(52, view.getBigUint64(0));
  return { mantissa: biased === 0 ? fraction : fraction | (1n << 52n), exponent: Math.max(biased, 1) - 1075 };
}

function trimmed(digits: string, point: number): Decimal {
  const significant = digits.replace(/0+$/, "");
  return { digits: significant, point: significant === "" ? 0 : point };
}

function shortest(value: number): Decimal {
  const [digits = "", exponent] = value.toExponential().split("e");
  return trimmed(digits.replace(".", ""), Number(exponent) + 1);
}

/** `toFixed` will not do: it rounds ties away from zero, and stops at 100 digits and at 1e21. */
function exact(value: number): Decimal {
  const { mantissa, exponent } = binaryParts(value);
  const digits = String(exponent < 0 ? mantissa * 5n ** BigInt(-exponent) : mantissa << BigInt(exponent));
  return trimmed(digits, digits.length + Math.min(exponent, 0));
}

function rounded(decimal: Decimal, count: number): Decimal {
  if (count >= decimal.digits.length) return decimal;
  if (count < 0) return trimmed("", 0);
  const kept = BigInt(decimal.digits.slice(0, count));
  const rest = decimal.digits.slice(count);
  const digits = String(rest > "5" || (rest === "5" && kept % 2n === 1n) ? kept + 1n : kept);
  return trimmed(digits, decimal.point + digits.length - count);
}

function scientific({ digits, point }: Decimal, places = Math.max(digits.length - 1, 0)): string {
  const fraction = places > 0 ? `.${digits.slice(1).padEnd(places, "0")}` : "";
  return `${digits[0] ?? "0"}${fraction}e${signed(digits === "" ? 0 : point - 1, 2)}`;
}

function fixed({ digits, point }: Decimal, places = Math.max(digits.length - point, 0)): string {
  const whole = point > 0 ? digits.slice(0, point).padEnd(point, "0") : "0";
  const fraction = point > 0 ? digits.slice(point) : "0".repeat(-point) + digits;
  return places > 0 ? `${whole}.${fraction.padEnd(places, "0")}` : whole;
}

function hexadecimal(value: number, precision: number): string {
  let { mantissa, exponent } = binaryParts(value);
  for (; mantissa > 0n && mantissa < 1n << 52n; exponent--) mantissa <<= 1n;
  if (precision >= 0 && precision < 13) {
    const unit = 1n << BigInt(52 - 4 * precision);
    const rest = mantissa % unit;
    const up = rest * 2n > unit || (rest * 2n === unit && (mantissa / unit) % 2n === 1n);
    mantissa += (up ? unit : 0n) - rest;
    if (mantissa === 1n << 53n) [mantissa, exponent] = [1n << 52n, exponent + 1];
  }
  const digits = mantissa.toString(16);
  const fraction = digits.slice(1).replace(/0+$/, "").padEnd(precision, "0");
  return `0x${digits[0]}${fraction && `.${fraction}`}p${signed(value === 0 ? 0 : exponent + 52, 2)}`;
}

function signed(exponent: number, width: number): string {
  return (exponent < 0 ? "-" : "+") + String(Math.abs(exponent)).padStart(width, "0");
}
