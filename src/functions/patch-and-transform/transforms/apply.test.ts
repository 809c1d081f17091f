import { expect, test } from "vitest";
import { compileRegexps } from "../../sdk/regexp.ts";
import { applyTransform, regexpSources, transformLabel } from "./apply.ts";

const text = (type, settings) => ({ type: "string", string: { type, ...settings } });
const code = (convert) => text("Convert", { convert });
const to = (toType, format?) => ({ type: "convert", convert: { toType, format } });
const math = (type, settings) => ({ type: "math", math: { type, ...settings } });
const match = (patterns, settings?) => ({ type: "match", match: { patterns, ...settings } });

async function apply(input, ...transforms) {
  const regexps = await compileRegexps(transforms.flatMap(regexpSources));
  return transforms.reduce((value, transform) => applyTransform(transform, value, regexps), input);
}

test.each([
  [2.5, math("ClampMax", { clampMax: 2 }), 2.5],
  [3, math("ClampMax", { clampMax: 2 }), 2n],
  [2n ** 62n, math("Multiply", { multiply: 2 }), -(2n ** 63n)],
  [["a", 1e7], text("Join", { join: { separator: ", " } }), "a, 1e+07,"],
  ["a.b", text("Replace", { replace: { search: ".", replace: "$&" } }), "a$&b"],
  ["b", text("Regexp", { regexp: { match: "(a)?b", group: 1 } }), ""],
  ["ab", text("Regexp", { regexp: { match: "(?P<x>a)(?P<x>b)", group: 2 } }), "b"],
  ["straße", code("ToUpper"), "STRAßE"],
  ["ΟΔΟΣ İ", code("ToLower"), "οδοσ i"],
  ["Wikipedia", code("ToAdler32"), "300286872"],
  ["+9007199254740993", to("int"), 9007199254740993n],
  [1e19, to("int64"), -(2n ** 63n)],
  [1e21, to("string"), "1000000000000000000000"],
  [2, to("bool"), false],
  ["T", to("bool"), true],
  ["0x1_0.8p1", to("float64"), 33],
  ["1.5Gi", to("float64", "quantity"), 1610612736],
  ["0.1n", to("float64", "quantity"), 1e-9],
  ["0.3", to("float64", "quantity"), 0.30000000000000004],
  ["16Ei", to("float64", "quantity"), 2 ** 63],
  ["x", to("string", "json"), "x"],
  ["x", match([{ type: "literal", literal: "y" }]), null],
])("case %#", async (input, transform, output) => {
  expect(await apply(input, transform)).toBe(output);
});

test.each([
  ["constructor", { type: "map", map: { a: 1 } }, "key constructor is not found in map"],
  ["a", { type: "map", map: { a: null } }, "value for key a is not valid JSON: unexpected end of JSON input"],
  [null, match([{ type: "regexp", regexp: "a" }]), "index 0: unsupported input type 'null'"],
  [null, match([{ type: "literal", literal: "a" }]), "index 0: unsupported input type '<nil>'"],
  ["a", match([{ literal: "a" }]), "unsupported pattern type ''"],
  ["a", match([], { fallbackTo: "Input", fallbackValue: 0 }), "cannot set both a fallback value"],
  ["1", math("Multiply", { multiply: 2 }), "for math transformer, got string"],
  [1, math("Multiply"), "math transform could not resolve: multiply: Required value: must specify a value"],
  [
    "a",
    text("Regexp", { regexp: { match: "(a" } }),
    "could not compile regexp: error parsing regexp: missing closing )",
  ],
  ["a", text("Format"), "string transform of type Format fmt is not set"],
  ["QQ", code("FromBase64"), "string is not valid base64: illegal base64 data at input byte 0"],
  [Infinity, code("ToSha1"), "cannot generate hash: cannot marshal to JSON: json: unsupported value: +Inf"],
  ["1.5", to("int"), 'strconv.ParseInt: parsing "1.5": invalid syntax'],
  ["1e999", to("float64"), 'strconv.ParseFloat: parsing "1e999": value out of range'],
  ["1K", to("float64", "quantity"), "unable to parse quantity's suffix"],
  ["1GB", to("float64", "quantity"), "quantities must match the regular expression"],
  ["1", to("int", "quantity"), "conversion from string to int64 is not supported with format quantity"],
  ["[]", to("object", "json"), "json: cannot unmarshal array into Go value of type map[string]interface {}"],
  [{}, to("object"), "invalid input type map[string]interface {}"],
])("fault %#", async (input, transform, message) => {
  await expect(apply(input, transform)).rejects.toThrow(message);
});

test("bytes that are not UTF-8 survive between transforms", async () => {
  expect(await apply("/8OpgA==", code("FromBase64"), code("ToBase64"))).toBe("/8OpgA==");
});

test("a string cannot grow without limit", async () => {
  const grow = text("Replace", { replace: { search: "a", replace: "a".repeat(1000) } });
  expect(await apply("a", grow, grow)).toHaveLength(1e6);
  await expect(apply("a", grow, grow, grow)).rejects.toThrow("limit of 16 MB");
});

test("labels name the setting that matters", () => {
  expect([text("Format", { fmt: "%s" }), math("ClampMin", { clampMin: 0 }), to("int")].map(transformLabel)).toEqual([
    'string Format "%s"',
    "math ClampMin 0",
    "convert to int",
  ]);
});
