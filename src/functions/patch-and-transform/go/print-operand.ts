import { isBranch } from "../../../kube/field-path/access.ts";
import { bytesOf, quote } from "../../../kube/go-string.ts";
import { sortedEntries } from "../../../kube/order.ts";
import { type GoValue, goTypeOf } from "../../sdk/go-value.ts";
import { type Directive, pad } from "./directive.ts";
import { printFloat, printInteger } from "./print-number.ts";

/** `%p` of a map or list prints its address, which differs on every call upstream. */
const ADDRESS = 0xc000010000n;

export function printOperand(value: GoValue, directive: Directive): string {
  const { verb } = directive;
  if (value === null) return verb === "T" || verb === "v" ? pad("<nil>", directive) : `%!${verb}(<nil>)`;
  if (verb === "T") return pad(truncated(goTypeOf(value), directive), directive);
  if (verb === "p" && typeof value === "object") {
    return printInteger(ADDRESS, { ...directive, verb: "x", sharp: !directive.sharp }) ?? "";
  }
  return verb === "w" ? badVerb(value, directive) : printNested(value, directive);
}

/** Within a list or map, the verb applies to each key and item. */
function printNested(value: GoValue, directive: Directive): string {
  const { goSyntax } = directive;
  if (value === null) return goSyntax ? "interface {}(nil)" : "<nil>";
  if (Array.isArray(value)) {
    const items = value.map((item) => printNested(item, directive));
    return goSyntax ? `${goTypeOf(value)}{${items.join(", ")}}` : `[${items.join(" ")}]`;
  }
  if (isBranch(value)) {
    const pairs = sortedEntries(value).map((pair) => pair.map((part) => printNested(part, directive)).join(":"));
    return goSyntax ? `${goTypeOf(value)}{${pairs.join(", ")}}` : `map[${pairs.join(" ")}]`;
  }
  return printScalar(value, directive) ?? badVerb(value, directive);
}

function printScalar(value: string | number | bigint | boolean, directive: Directive): string | undefined {
  if (typeof value === "number") return printFloat(value, directive);
  if (typeof value === "bigint") return printInteger(value, directive);
  if (typeof value === "string") return printString(value, directive);
  return directive.verb === "t" || directive.verb === "v" ? pad(String(value), directive) : undefined;
}

function printString(value: string, directive: Directive): string | undefined {
  const { verb, sharp, goSyntax } = directive;
  if (verb === "x" || verb === "X") return pad(hexadecimal(value, directive), directive);
  const text = truncated(value, directive);
  if (verb === "s" || (verb === "v" && !goSyntax)) return pad(text, directive);
  if (verb !== "q" && verb !== "v") return undefined;
  const raw = sharp && !/[`\ufeff\ud800-\udfff]|[^\t -~\x80-\u{10ffff}]/u.test(text);
  return pad(raw ? `\`${text}\`` : quote(text, '"', directive.plus), directive);
}

function hexadecimal(text: string, { verb, precision, sharp, space }: Directive): string {
  const bytes = Array.from(bytesOf(text).subarray(0, precision), (byte, index) => {
    return (sharp && (space || index === 0) ? "0x" : "") + byte.toString(16).padStart(2, "0");
  });
  const joined = bytes.join(space ? " " : "");
  return verb === "X" ? joined.toUpperCase() : joined;
}

function truncated(text: string, { precision }: Directive): string {
  return precision === undefined ? text : [...text].slice(0, precision).join("");
}

function badVerb(value: GoValue, directive: Directive): string {
  return `%!${directive.verb}(${goTypeOf(value)}=${printNested(value, { ...directive, verb: "v" })})`;
}
