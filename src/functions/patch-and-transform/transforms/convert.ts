import type { Path } from "../../../kube/json.ts";
import { Fault } from "../../sdk/fault.ts";
import { type GoValue, goTypeOf, marshalJson, unmarshalMismatch } from "../../sdk/go-value.ts";
import { invalid } from "../field-error.ts";
import { formatFloat } from "../go/float.ts";
import { parseJson } from "../go/parse-json.ts";
import { parseQuantity } from "../go/quantity.ts";
import { parseBool, parseFloat64, parseInt64, truncate } from "../go/strconv.ts";
import { CONVERT_FORMATS, type ConvertTransform, IO_TYPES } from "./schema.ts";

/** Keyed by the type of the output and the format. */
const FROM_STRING = new Map<string, (text: string) => GoValue>([
  ["int64 none", parseInt64],
  ["bool none", parseBool],
  ["float64 none", parseFloat64],
  ["float64 quantity", parseQuantity],
  ["object json", (text) => unmarshalAs(text, goTypeOf({}))],
  ["array json", (text) => unmarshalAs(text, goTypeOf([]))],
]);

const FROM_OTHER = new Map<string, (value: number | bigint | boolean) => GoValue>([
  ["string none", (value) => (typeof value === "number" ? formatFloat(value, "f", -1) : String(value))],
  ["bool none", (value) => Number(value) === 1],
  ["float64 none", Number],
  ["int64 none", (value) => truncate(Number(value))],
]);

export function validateConvert({ toType = "", format = "none" }: ConvertTransform, at: Path): void {
  if (!CONVERT_FORMATS.includes(format)) throw invalid([...at, "format"], marshalJson(format), "invalid format");
  if (!IO_TYPES.includes(toType)) throw invalid([...at, "toType"], marshalJson(toType), "invalid type");
}

export function applyConvert(convert: ConvertTransform, input: GoValue): GoValue {
  validateConvert(convert, []);
  const from = goTypeOf(input);
  if (typeof input === "object") throw new Fault(`invalid input type ${from}`);
  const to = convert.toType === "int" ? "int64" : convert.toType;
  if (to === from) return input;
  const format = convert.format ?? "none";
  const key = `${to} ${format}`;
  const output = typeof input === "string" ? FROM_STRING.get(key)?.(input) : FROM_OTHER.get(key)?.(input);
  if (output === undefined) throw new Fault(`conversion from ${from} to ${to} is not supported with format ${format}`);
  return output;
}

function unmarshalAs(text: string, goType: string): GoValue {
  const value = parseJson(text);
  if (value !== null && goTypeOf(value) !== goType) throw new Fault(unmarshalMismatch(value, goType));
  return value;
}
