import * as z from "zod";
import { goEnum, goInteger, goJson, goStruct, goTyped } from "../../sdk/input-schema.ts";

export const IO_TYPES = ["string", "bool", "int", "int64", "float64", "object", "array"];
export const CONVERT_FORMATS = ["none", "quantity", "json"];

const math = goStruct("v1beta1.MathTransform", {
  type: goEnum("v1beta1.MathTransformType", ["Multiply", "ClampMin", "ClampMax"]).describe("The operation. Required."),
  multiply: goInteger().describe("The whole number to multiply by."),
  clampMin: goInteger().describe("The least value. The input is truncated before it is compared."),
  clampMax: goInteger().describe("The greatest value. The input is truncated before it is compared."),
});

const pattern = goStruct("v1beta1.MatchTransformPattern", {
  type: goEnum("v1beta1.MatchTransformPatternType", ["literal", "regexp"]).describe("How to match. Required."),
  literal: z.string().describe("Matches an input that is exactly this."),
  regexp: z.string().describe("Matches an input that contains this RE2 expression."),
  result: goJson().describe("The output when this pattern matches."),
});

const match = goStruct("v1beta1.MatchTransform", {
  patterns: z.array(pattern).describe("Tried in order. The first match wins."),
  fallbackValue: goJson().describe("The output when nothing matches. The default is null."),
  fallbackTo: goEnum("v1beta1.MatchFallbackTo", ["Value", "Input"]).describe(
    "Input passes the input on when nothing matches. It cannot be used with fallbackValue.",
  ),
});

const string = goStruct("v1beta1.StringTransform", {
  type: goEnum("v1beta1.StringTransformType", [
    ...["Format", "Convert", "TrimPrefix", "TrimSuffix"],
    ...["Regexp", "Join", "Replace"],
  ]).describe("The operation. Required."),
  fmt: z.string().describe("A Go format, for Format. Numbers are float64, so %d needs a convert to int64 first."),
  convert: goEnum("v1beta1.StringConversionType", [
    ...["ToUpper", "ToLower", "ToBase64", "FromBase64", "ToJson"],
    ...["ToSha1", "ToSha256", "ToSha512", "ToAdler32"],
  ]).describe("The conversion, for Convert."),
  trim: z.string().describe("The text to remove, for TrimPrefix and TrimSuffix."),
  regexp: goStruct("v1beta1.StringTransformRegexp", {
    match: z.string().describe("An RE2 expression. The step fails when it does not match."),
    group: goInteger("int").describe("The group to extract. The default, 0, is the whole match."),
  }).describe("What to extract, for Regexp."),
  join: goStruct("v1beta1.StringTransformJoin", {
    separator: z.string().describe("Goes after each item. Only its last byte is removed from the end."),
  }).describe("How to join a list, for Join."),
  replace: goStruct("v1beta1.StringTransformReplace", {
    search: z.string().describe("The text to find."),
    replace: z.string().describe("What every occurrence becomes."),
  }).describe("What to replace, for Replace."),
});

const convert = goStruct("v1beta1.ConvertTransform", {
  toType: goEnum("v1beta1.TransformIOType", IO_TYPES).describe("The type of the output."),
  format: goEnum("v1beta1.ConvertTransformFormat", CONVERT_FORMATS).describe(
    "How to read a string: quantity gives a float64, and json an object or array.",
  ),
});

export const transformSchema = goStruct("v1beta1.Transform", {
  type: goEnum("v1beta1.TransformType", ["map", "match", "math", "string", "convert"]).describe(
    "The kind of transform. The field of the same name configures it.",
  ),
  map: goTyped("v1beta1.MapTransform", z.record(z.string(), goJson()), "map[string]v1.JSON").describe(
    "The output for each input string. Any other input fails the step.",
  ),
  match: match.describe("Chooses an output by the first pattern that the input string matches."),
  math: math.describe("Multiplies or clamps a number."),
  string: string.describe("Makes a string from the input."),
  convert: convert.describe("Changes the input's type."),
});

export type Transform = z.infer<typeof transformSchema>;
export type MathTransform = z.infer<typeof math>;
export type MatchTransform = z.infer<typeof match>;
export type MatchPattern = z.infer<typeof pattern>;
export type StringTransform = z.infer<typeof string>;
export type ConvertTransform = z.infer<typeof convert>;
