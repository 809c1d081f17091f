import { bytesOf } from "./go-string.ts";

const SECOND = 1_000_000_000n;
const UNITS = new Map<string, bigint>([
  ["ns", 1n],
  ["us", 1_000n],
  ["\u00b5s", 1_000n],
  ["\u03bcs", 1_000n],
  ["ms", 1_000_000n],
  ["s", SECOND],
  ["m", 60n * SECOND],
  ["h", 3600n * SECOND],
]);

export type ParsedDuration =
  | { readonly nanoseconds: bigint; readonly seconds: number; readonly error?: undefined }
  | { readonly nanoseconds?: undefined; readonly seconds?: undefined; readonly error: string };

/** Go's `time.ParseDuration`, with its messages. */
export function parseDuration(text: string): ParsedDuration {
  const invalid = { error: `time: invalid duration ${quoted(text)}` };
  const negative = text.startsWith("-");
  const unsigned = text.replace(/^[-+]/, "");
  if (unsigned === "0") return { nanoseconds: 0n, seconds: 0 };
  if (unsigned === "") return invalid;
  let total = 0n;
  for (const [term, whole = "", fraction = "", unit = ""] of unsigned.matchAll(/(\d*)(?:\.(\d*))?([^\d.]*)/g)) {
    if (term === "") break;
    if (whole + fraction === "" || Number(whole) > 2 ** 63) return invalid;
    if (unit === "") return { error: `time: missing unit in duration ${quoted(text)}` };
    const size = UNITS.get(unit);
    if (size === undefined) return { error: `time: unknown unit ${quoted(unit)} in duration ${quoted(text)}` };
    const digits = fraction.slice(0, 18);
    total += BigInt(whole) * size + BigInt(Math.trunc(Number(digits) * (Number(size) / 10 ** digits.length)));
    if (total > 2n ** 63n - (negative ? 0n : 1n)) return invalid;
  }
  const nanoseconds = negative ? -total : total;
  return { nanoseconds, seconds: Number(nanoseconds) / 1e9 };
}

/** Go's `Duration.String`, such as `1m30s` and `1h0m0s`. */
export function formatDuration(seconds: number): string {
  if (seconds < 0) return `-${formatDuration(-seconds)}`;
  const nanoseconds = Math.round((seconds % 60) * 1e9);
  const minutes = Math.floor(seconds / 60);
  if (minutes === 0 && nanoseconds > 0 && nanoseconds < 1e9) {
    if (nanoseconds < 1e3) return `${nanoseconds}ns`;
    return nanoseconds < 1e6 ? `${nanoseconds / 1e3}\u00b5s` : `${nanoseconds / 1e6}ms`;
  }
  const hours = minutes >= 60 ? `${Math.floor(minutes / 60)}h` : "";
  const rest = (nanoseconds / 1e9).toFixed(9).replace(/\.?0+$/, "");
  return `${hours}${minutes > 0 ? `${minutes % 60}m` : ""}${rest}s`;
}

/** Go's time package has a quoting of its own, which spells out every byte beyond ASCII. */
function quoted(text: string): string {
  const chars = Array.from(bytesOf(text), (byte) =>
    byte < 0x20 || byte >= 0x80
      ? `\\x${byte.toString(16).padStart(2, "0")}`
      : String.fromCharCode(byte).replace(/["\\]/, "\\$&"),
  );
  return `"${chars.join("")}"`;
}
