import { quote } from "../../../kube/go-string.ts";
import type { Path } from "../../../kube/json.ts";
import { marshalJson } from "../../sdk/go-value.ts";
import type { Regexps } from "../../sdk/regexp.ts";
import { demand, demandFilled, invalid } from "../field-error.ts";
import { validateConvert } from "./convert.ts";
import { mathOperand } from "./math.ts";
import type { MatchTransform, StringTransform, Transform } from "./schema.ts";

export function validateTransform(transform: Transform, at: Path, regexps: Regexps): void {
  const { type = "" } = transform;
  const here = [...at, type];
  const why = `given transform type ${type} requires configuration`;
  if (type === "math") mathOperand(demand(transform.math, here, why), here);
  else if (type === "match") validateMatch(demand(transform.match, here, why), here, regexps);
  else if (type === "string") validateString(demand(transform.string, here, why), here, regexps);
  else if (type === "convert") validateConvert(demand(transform.convert, here, why), here);
  else if (type === "map") {
    const keys = Object.keys(demand(transform.map, here, why));
    demandFilled(keys, [...here, "pairs"], "at least one pair must be specified if a map transform is specified");
  } else throw invalid([...at, "type"], marshalJson(type), "unknown transform type");
}

function validateMatch({ patterns }: MatchTransform, at: Path, regexps: Regexps): void {
  const why = "at least one pattern must be specified if a match transform is specified";
  for (const [index, { type, literal, regexp }] of demandFilled(patterns, [...at, "patterns"], why).entries()) {
    const field = (name: string): Path => [...at, "patterns", index, name];
    if (!type || type === "literal") demand(literal, field("literal"), "literal pattern type requires a literal");
    else if (type === "regexp") {
      const source = demand(regexp, field("regexp"), "regexp pattern type requires a regexp");
      validateRegexp(source, field("regexp"), regexps);
    } else throw invalid(field("type"), marshalJson(type), "unknown pattern type");
  }
}

function validateString(string: StringTransform, at: Path, regexps: Regexps): void {
  const type = demandFilled(string.type, [...at, "type"], "string transform type is required");
  switch (type) {
    case "Format":
      demand(string.fmt, [...at, "fmt"], "format transform requires a format");
      return;
    case "Convert":
      demand(string.convert, [...at, "convert"], "convert transform requires a conversion type");
      return;
    case "TrimPrefix":
    case "TrimSuffix":
      demand(string.trim, [...at, "trim"], "trim transform requires a trim value");
      return;
    case "Join":
      demand(string.join, [...at, "join"], "join transform requires a join");
      return;
    case "Regexp": {
      const { match } = demand(string.regexp, [...at, "regexp"], "regexp transform requires a regexp");
      const path = [...at, "regexp", "match"];
      validateRegexp(demandFilled(match, path, "regexp transform requires a match"), path, regexps);
      return;
    }
    case "Replace": {
      const { search } = demand(string.replace, [...at, "replace"], "replace transform requires a replace");
      demandFilled(search, [...at, "replace", "search"], "replace transform requires a search");
      return;
    }
    default:
      throw invalid([...at, "type"], marshalJson(type), "unknown string transform type");
  }
}

function validateRegexp(source: string, path: Path, regexps: Regexps): void {
  if (typeof regexps.get(source) === "string") throw invalid(path, quote(source), "invalid regexp");
}
