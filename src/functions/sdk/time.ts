import { quote } from "../../kube/go-string.ts";

/** Go's layout for RFC 3339, piece by piece, with the name and limits of each piece that has a range. */
const LAYOUT: readonly (readonly [string, RegExp, string?, number?, number?])[] = [
  ["2006", /^\d{4}/],
  ["-", /^-/],
  ["01", /^\d\d/, "month", 1, 12],
  ["-", /^-/],
  ["02", /^\d\d/, "day", 1, 31],
  ["T", /^T/],
  ["15", /^\d\d?/, "hour", 0, 23],
  [":", /^:/],
  ["04", /^\d\d/, "minute", 0, 59],
  [":", /^:/],
  ["05", /^\d\d([.,]\d+)?/, "second", 0, 59],
  ["Z07:00", /^(Z|[-+]\d\d:\d\d)/],
];

/** Why Go cannot read this as a Kubernetes timestamp, in its words, or nothing if it can. */
export function timeError(text: string): string | undefined {
  const parsing = `parsing time ${quote(text)}`;
  let rest = text;
  for (const [piece, pattern, name, min = 0, max = 0] of LAYOUT) {
    const found = pattern.exec(rest)?.[0];
    if (found === undefined) {
      return `${parsing} as "${LAYOUT.map(([part]) => part).join("")}": cannot parse ${quote(rest)} as "${piece}"`;
    }
    const value = Number.parseInt(found, 10);
    if (name && (value < min || value > max)) return `${parsing}: ${name} out of range`;
    rest = rest.slice(found.length);
  }
  return rest === "" ? undefined : `${parsing}: extra text: ${quote(rest)}`;
}
