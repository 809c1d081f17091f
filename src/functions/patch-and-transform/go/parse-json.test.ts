import fc from "fast-check";
import { expect, test } from "vitest";
import { parseJson } from "./parse-json.ts";

test("agrees with JSON.parse", () => {
  fc.assert(
    fc.property(fc.json(), (text) => {
      expect(JSON.stringify(parseJson(text))).toBe(JSON.stringify(JSON.parse(text)));
    }),
    { seed: 1 },
  );
});

test.each([
  ["", "unexpected end of JSON input"],
  ["{'a':1}", "invalid character '\\'' looking for beginning of object key string"],
  ["[1,]", "invalid character ']' looking for beginning of value"],
  ["tru", "invalid character ' ' in literal true (expecting 'e')"],
  ["01", "invalid character '1' after top-level value"],
  ['"\\x"', "invalid character 'x' in string escape code"],
  ["[1e999]", "json: cannot unmarshal number 1e999 into Go value of type float64"],
])("refuses %j as Go does", (text, message) => {
  expect(() => parseJson(text)).toThrow(message);
});

test("stops at the nesting limit", () => {
  const nested = (levels) => `${"[".repeat(levels)}1${"]".repeat(levels)}`;
  expect(parseJson(nested(200))).toHaveLength(1);
  expect(() => parseJson(nested(201))).toThrow("limit of 200 levels");
});
