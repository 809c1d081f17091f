import { LIMITS } from "../../../kube/limits.ts";
import { Fault, within } from "../../sdk/fault.ts";
import type { GoValue } from "../../sdk/go-value.ts";
import type { Regexps } from "../../sdk/regexp.ts";
import { applyConvert } from "./convert.ts";
import { applyMap, applyMatch } from "./match.ts";
import { applyMath } from "./math.ts";
import type { Transform } from "./schema.ts";
import { applyString } from "./string.ts";

export function applyTransform(transform: Transform, input: GoValue, regexps: Regexps): GoValue {
  const { type = "" } = transform;
  const run = <Config>(config: Config | undefined, apply: (config: Config) => GoValue): GoValue => {
    if (config === undefined) throw new Fault(`given transform type ${type} requires configuration`);
    return within(`${type} transform could not resolve`, [type], () => withinLimit(() => apply(config)));
  };
  if (type === "map") return run(transform.map, (map) => applyMap(map, input));
  if (type === "match") return run(transform.match, (match) => applyMatch(match, input, regexps));
  if (type === "math") return run(transform.math, (math) => applyMath(math, input));
  if (type === "string") return run(transform.string, (string) => applyString(string, input, regexps));
  if (type === "convert") return run(transform.convert, (convert) => applyConvert(convert, input));
  throw new Fault(`transform type ${type} is not supported`, ["type"]);
}

/** A few chained transforms can grow a string beyond what the JavaScript engine holds. */
export function withinLimit(make: () => GoValue): GoValue {
  try {
    const value = make();
    if (typeof value !== "string" || value.length <= LIMITS.responseBytes) return value;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  throw new Fault(`the value is larger than the limit of ${LIMITS.responseBytes / 2 ** 20} MB for a response`);
}

/** A few words for the patch view, such as `string Format %s-db`. */
export function transformLabel({ type, math, string, convert }: Transform): string {
  const words = (...parts: (string | number | undefined)[]): string =>
    [type, ...parts].filter((part) => part !== undefined).join(" ");
  if (type === "convert") return words("to", convert?.toType, convert?.format && `(${convert.format})`);
  if (type === "math" && math) {
    return words(math.type, { Multiply: math.multiply, ClampMin: math.clampMin }[math.type ?? ""] ?? math.clampMax);
  }
  if (type !== "string" || !string) return words();
  const { fmt, trim, regexp, join, replace } = string;
  const setting = fmt ?? trim ?? regexp?.match ?? join?.separator ?? replace?.search;
  return words(string.type, string.type === "Convert" ? string.convert : JSON.stringify(setting));
}

/** Every regular expression that a transform could compile. */
export function regexpSources({ match, string }: Transform): string[] {
  const patterns = match?.patterns?.flatMap(({ regexp }) => regexp ?? []) ?? [];
  return string?.regexp ? [...patterns, string.regexp.match ?? ""] : patterns;
}
