import { Fault } from "../../sdk/fault.ts";
import { fitsInt64 } from "./strconv.ts";

const SHAPE = /^([-+]?)(\d*)(?:\.(\d*))?([eEinumkKMGTP]*(?:[-+]\d*|(?<=[eEinumkKMGTP])\d+)?)$/;
const DECIMAL = new Map(Object.entries({ n: -9, u: -6, m: -3, "": 0, k: 3, M: 6, G: 9, T: 12, P: 15, E: 18 }));
const BINARY = new Map(Object.entries({ Ki: 10, Mi: 20, Gi: 30, Ti: 40, Pi: 50, Ei: 60 }));
const MAX_INT64 = 2n ** 63n - 1n;
const NANO = -9;

/**
 * A Kubernetes quantity as a float64. Upstream multiplies an integer by a power of ten, so `100m` and `0.1` may differ
 * in the last digit, and the same steps are taken here.
 */
export function parseQuantity(text: string): number {
  const [, sign, integer = "", fraction = "", suffix = ""] = SHAPE.exec(text) ?? [];
  if (text === "" || sign === undefined) {
    throw new Fault("quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'");
  }
  const whole = integer.replace(/^0+/, "") || "0";
  const bits = BINARY.get(suffix);
  const scale = (bits === undefined ? exponentOf(suffix) : 0) - fraction.length;
  const amount = BigInt(whole + fraction) << BigInt(bits ?? 0);
  const small =
    bits === undefined
      ? whole.length + fraction.length <= 18 && scale >= NANO
      : fraction === "" && whole.length + (bits * 3) / 10 <= 14;
  if (!small && integer + fraction === "") throw new Fault("unable to parse numeric part of quantity");
  const size = small || amount === 0n ? Number(amount) * powerOfTen(scale) : large(amount, scale, bits !== undefined);
  return sign === "-" && amount !== 0n ? -size : size;
}

function exponentOf(suffix: string): number {
  const named = DECIMAL.get(suffix);
  if (named !== undefined) return named;
  const written = /^[eE][-+]?\d+$/.test(suffix) ? BigInt(suffix.slice(1)) : undefined;
  if (written === undefined || !fitsInt64(written)) throw new Fault("unable to parse quantity's suffix");
  return Number(BigInt.asIntN(32, written));
}

/** What does not fit an int64 is rounded up to whole nanos, and a binary quantity is capped. */
function large(amount: bigint, scale: number, capped: boolean): number {
  const shift = Math.max(-String(amount).length, Math.min(scale - NANO, 400));
  const unit = 10n ** BigInt(Math.abs(shift));
  const nanos = shift >= 0 ? amount * unit : (amount + unit - 1n) / unit;
  return capped && nanos > MAX_INT64 * 10n ** 9n ? Number(MAX_INT64) : Number(nanos) * powerOfTen(NANO);
}

/** Go's `math.Pow10`, which combines two table entries and so is not always the nearest float. */
function powerOfTen(exponent: number): number {
  if (exponent > 308) return Infinity;
  if (exponent < -323) return 0;
  const low = Math.abs(exponent) % 32;
  return exponent >= 0
    ? Number(`1e${exponent - low}`) * Number(`1e${low}`)
    : Number(`1e${exponent + low}`) / Number(`1e${low}`);
}
