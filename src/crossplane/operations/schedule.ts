import { parseDuration } from "../../kube/duration.ts";
import { quote } from "../../kube/go-string.ts";
import { Failure } from "../failure.ts";

/** The first time after a given one, both in seconds since 1970. */
type Schedule = (after: number) => number;

/** Go's zero time, which upstream takes for a time long past when no date ever matches. */
const NEVER = -62_135_596_800;
const FIVE_YEARS = 5 * 366 * 86_400;

interface Bounds {
  readonly min: number;
  readonly max: number;
  readonly names?: readonly string[];
}

const FIELDS: readonly Bounds[] = [
  { min: 0, max: 59 },
  { min: 0, max: 23 },
  { min: 1, max: 31 },
  { min: 1, max: 12, names: ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"] },
  { min: 0, max: 6, names: ["sun", "mon", "tue", "wed", "thu", "fri", "sat"] },
];

const DESCRIPTORS = new Map([
  ["@yearly", "0 0 1 1 *"],
  ["@annually", "0 0 1 1 *"],
  ["@monthly", "0 0 1 * *"],
  ["@weekly", "0 0 * * 0"],
  ["@daily", "0 0 * * *"],
  ["@midnight", "0 0 * * *"],
  ["@hourly", "0 * * * *"],
]);

/** Stands among a field's values when the field is a plain `*`. */
const STAR = -1;

function numberOf(text: string, { min, names = [] }: Pick<Bounds, "min" | "names">): number {
  if (names.includes(text.toLowerCase())) return min + names.indexOf(text.toLowerCase());
  if (!/^[+-]?\d+$/.test(text))
    throw new Failure(`failed to parse int from ${text}: strconv.Atoi: parsing ${quote(text)}: invalid syntax`);
  if (Number(text) < 0) throw new Failure(`negative number (${Number(text)}) not allowed: ${text}`);
  return Number(text);
}

function valuesOf(range: string, bounds: Bounds): number[] {
  const [span = "", stepText, ...slashes] = range.split("/");
  const [low = "", high, ...hyphens] = span.split("-");
  const star = low === "*" || low === "?";
  const start = star ? bounds.min : numberOf(low, bounds);
  if (!star && hyphens.length > 0) throw new Failure(`too many hyphens: ${range}`);
  const end =
    !star && high !== undefined ? numberOf(high, bounds) : star || stepText !== undefined ? bounds.max : start;
  if (slashes.length > 0) throw new Failure(`too many slashes: ${range}`);
  const step = stepText === undefined ? 1 : numberOf(stepText, { min: 0 });
  if (start < bounds.min) throw new Failure(`beginning of range (${start}) below minimum (${bounds.min}): ${range}`);
  if (end > bounds.max) throw new Failure(`end of range (${end}) above maximum (${bounds.max}): ${range}`);
  if (start > end) throw new Failure(`beginning of range (${start}) beyond end of range (${end}): ${range}`);
  if (step === 0) throw new Failure(`step of range should be a positive number: ${range}`);
  const values = Array.from({ length: Math.floor((end - start) / step) + 1 }, (_, i) => start + i * step);
  return star && step === 1 ? [STAR, ...values] : values;
}

/** Gives a date whose UTC fields are the zone's wall clock. Crossplane's pod is on UTC. */
function wallClock(timeZone: string): (time: number) => Date {
  if (timeZone === "" || timeZone === "Local") return (time) => new Date(time * 1000);
  try {
    const format = new Intl.DateTimeFormat("sv-SE", { timeZone, dateStyle: "short", timeStyle: "medium" });
    return (time) => new Date(`${format.format(time * 1000).replace(" ", "T")}Z`);
  } catch {
    throw new Failure(`provided bad location ${timeZone}: unknown time zone ${timeZone}`);
  }
}

function every(descriptor: string): Schedule {
  if (!descriptor.startsWith("@every ")) throw new Failure(`unrecognized descriptor: ${descriptor}`);
  const period = parseDuration(descriptor.slice("@every ".length));
  if (period.error !== undefined) throw new Failure(`failed to parse duration ${descriptor}: ${period.error}`);
  return (after) => Math.floor(after) + Math.max(1, Math.floor(period.seconds));
}

/** Reads a schedule as Crossplane's cron library does, with its errors. Other libraries accept more, such as day 7. */
export function parseSchedule(text: string): Schedule {
  if (text === "") throw new Failure("empty spec string");
  const [prefix = "", zone = ""] = /^(?:CRON_)?TZ=(\S*)\s*/.exec(text) ?? [];
  const local = wallClock(zone);
  const spec = DESCRIPTORS.get(text.slice(prefix.length)) ?? text.slice(prefix.length);
  if (spec.startsWith("@")) return every(spec);

  const fields = spec.match(/\S+/g) ?? [];
  if (fields.length !== FIELDS.length)
    throw new Failure(`expected exactly 5 fields, found ${fields.length}: [${fields.join(" ")}]`);
  const [minutes, hours, days, months, weekdays] = FIELDS.map(
    (bounds, i) => new Set((fields[i]?.match(/[^,]+/g) ?? []).flatMap((range) => valuesOf(range, bounds))),
  );
  const isDueDay = (date: Date): boolean | undefined => {
    const [day, weekday] = [days?.has(date.getUTCDate()), weekdays?.has(date.getUTCDay())];
    const either = !days?.has(STAR) && !weekdays?.has(STAR);
    return months?.has(date.getUTCMonth() + 1) && (either ? day || weekday : day && weekday);
  };
  return (after) => {
    for (let time = (Math.floor(after / 60) + 1) * 60; time < after + FIVE_YEARS; ) {
      const date = local(time);
      if (!isDueDay(date) || !hours?.has(date.getUTCHours())) time += (60 - date.getUTCMinutes()) * 60;
      else if (minutes?.has(date.getUTCMinutes())) return time;
      else time += 60;
    }
    return NEVER;
  };
}
