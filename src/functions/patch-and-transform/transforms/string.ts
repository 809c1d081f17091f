import { sha1 } from "@noble/hashes/legacy.js";
import { sha256, sha512 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { decodeBase64, encodeBase64 } from "../../../kube/base64.ts";
import { bytesOf, quote, textOf } from "../../../kube/go-string.ts";
import { Fault, within } from "../../sdk/fault.ts";
import { type GoValue, printValue } from "../../sdk/go-value.ts";
import { type Regexps, regexpOf, submatches } from "../../sdk/regexp.ts";
import { toLower, toUpper } from "../go/letter-case.ts";
import { sprintf } from "../go/sprintf.ts";
import { marshalFinite } from "../go/values.ts";
import type { StringTransform } from "./schema.ts";

const CONVERSIONS = new Map<string, (input: GoValue) => string>([
  ["ToUpper", (input) => toUpper(printValue(input))],
  ["ToLower", (input) => toLower(printValue(input))],
  ["ToBase64", (input) => encodeBase64(printValue(input))],
  ["FromBase64", (input) => fromBase64(printValue(input))],
  ["ToJson", json],
  ["ToSha1", (input) => bytesToHex(sha1(hashed(input)))],
  ["ToSha256", (input) => bytesToHex(sha256(hashed(input)))],
  ["ToSha512", (input) => bytesToHex(sha512(hashed(input)))],
  ["ToAdler32", (input) => String(adler32(hashed(input, "unable to generate Adler checksum")))],
]);

export function applyString(string: StringTransform, input: GoValue, regexps: Regexps): string {
  const { type = "" } = string;
  const setting = <Field extends keyof StringTransform>(field: Field): NonNullable<StringTransform[Field]> => {
    const value = string[field];
    if (value === undefined) throw new Fault(`string transform of type ${type} ${field} is not set`);
    return value;
  };
  switch (type) {
    case "Format":
      return sprintf(setting("fmt"), [input]);
    case "Convert": {
      const convert = CONVERSIONS.get(setting("convert"));
      if (!convert) throw new Fault(`type ${string.convert} is not supported for string convert`, ["convert"]);
      return convert(input);
    }
    case "TrimPrefix":
    case "TrimSuffix":
      return trim(printValue(input), setting("trim"), type);
    case "Regexp":
      return extract(printValue(input), setting("regexp"), regexps);
    case "Join":
      return join(input, setting("join").separator ?? "");
    case "Replace": {
      const { search = "", replace = "" } = setting("replace");
      const text = printValue(input);
      return (search === "" ? ["", ...text, ""] : text.split(search)).join(replace);
    }
    default:
      throw new Fault(`type ${type} is not supported for string transform type`, ["type"]);
  }
}

function trim(text: string, affix: string, type: "TrimPrefix" | "TrimSuffix"): string {
  if (type === "TrimPrefix") return text.startsWith(affix) ? text.slice(affix.length) : text;
  return text.endsWith(affix) ? text.slice(0, text.length - affix.length) : text;
}

function extract(text: string, regexp: NonNullable<StringTransform["regexp"]>, regexps: Regexps): string {
  const { match = "", group = 0 } = regexp;
  const compiled = within("could not compile regexp", ["regexp", "match"], () => regexpOf(regexps, match));
  const groups = submatches(compiled, text);
  if (groups.length > 0 && group < 0) {
    throw new Fault(`The function crashes on the negative group ${group}`, ["regexp", "group"], "crash");
  }
  const found = groups[group];
  if (found === undefined) throw new Fault(`regexp ${quote(match)} had no matches for group ${group}`, ["regexp"]);
  return found;
}

/** Upstream ends every item with the separator and then drops one byte, so ", " leaves a comma behind. */
function join(input: GoValue, separator: string): string {
  if (!Array.isArray(input)) throw new Fault("could not parse input array");
  if (input.length === 0) return "";
  return input.map(printValue).join(separator) + textOf(bytesOf(separator).subarray(0, -1));
}

function fromBase64(text: string): string {
  const decoded = decodeBase64(text);
  if (decoded.error !== undefined) throw new Fault(`string is not valid base64: ${decoded.error}`);
  return textOf(decoded.bytes);
}

function json(input: GoValue): string {
  return within("cannot marshal to JSON", [], () => marshalFinite(input));
}

function hashed(input: GoValue, context = "cannot generate hash"): Uint8Array {
  return bytesOf(typeof input === "string" ? input : within(context, [], () => json(input)));
}

function adler32(bytes: Uint8Array): number {
  let low = 1;
  let high = 0;
  for (const byte of bytes) {
    low = (low + byte) % 65521;
    high = (high + low) % 65521;
  }
  return high * 65536 + low;
}
