import { type JsonObject, own } from "../../../kube/json.ts";
import { Fault, within } from "../../sdk/fault.ts";
import { type GoValue, goTypeOf } from "../../sdk/go-value.ts";
import { type Regexps, regexpOf } from "../../sdk/regexp.ts";
import type { MatchPattern, MatchTransform } from "./schema.ts";

export function applyMap(pairs: JsonObject, input: GoValue): GoValue {
  if (typeof input !== "string") throw new Fault(`type ${goTypeOf(input)} is not supported for map transform`);
  const value = own(pairs, input);
  if (value === undefined) throw new Fault(`key ${input} is not found in map`);
  // Upstream keeps a null as no bytes at all, and then fails to parse them.
  if (value === null) {
    throw new Fault(`value for key ${input} is not valid JSON: unexpected end of JSON input`, [input]);
  }
  return value;
}

export function applyMatch(match: MatchTransform, input: GoValue, regexps: Regexps): GoValue {
  const found = match.patterns?.find((pattern, index) =>
    within(`cannot match pattern at index ${index}`, ["patterns", index], () => matches(pattern, input, regexps)),
  );
  if (found) return found.result ?? null;
  if (match.fallbackTo !== "Input") return match.fallbackValue ?? null;
  if (match.fallbackValue === undefined) return input;
  throw new Fault("cannot set both a fallback value and the fallback to input flag", ["fallbackValue"]);
}

function matches(pattern: MatchPattern, input: GoValue, regexps: Regexps): boolean {
  const { type = "" } = pattern;
  if (type !== "literal" && type !== "regexp") throw new Fault(`unsupported pattern type '${type}'`, ["type"]);
  const wanted = pattern[type];
  if (wanted === undefined) throw new Fault(`${type} is required by type ${type}`);
  const regexp = type === "regexp" && within("cannot compile regexp", [type], () => regexpOf(regexps, wanted));
  if (typeof input === "string") return regexp ? regexp.test(input) : input === wanted;
  throw new Fault(`unsupported input type '${regexp && input === null ? "null" : goTypeOf(input)}'`);
}
