import fc from "fast-check";
import { expect, test } from "vitest";
import { FUZZ } from "../../../test/scenario-samples.ts";
import { FieldPathError, parseFieldPath, printFieldPath } from "./syntax.ts";

test.each([
  ["a.b[0]", ["a", "b", 0]],
  ["a[x.y/z]b", ["a", "x.y/z", "b"]],
  ["a.0['1'][-1][4294967296]", ["a", "0", "1", "-1", "4294967296"]],
  ["", []],
])("reads %j", (text, path) => {
  expect(parseFieldPath(text)).toEqual(path);
});

test.each([
  [".a", "unexpected '.' at position 0"],
  ["é.", "unexpected '.' at position 2"],
  ["a..b", "unexpected '.' at position 2"],
  ["a.[0]", "unexpected '[' at position 2"],
  ["a[]", "unexpected ']' at position 2"],
  ["a]", "unexpected ']' at position 1"],
  ["a[b[0]]", "unexpected '[' at position 3"],
  ["a[0", "unterminated '[' at position 1"],
])("refuses %j", (text, why) => {
  expect(() => parseFieldPath(text)).toThrow(`cannot parse path "${text}": ${why}`);
});

test("a printed path reads back", () => {
  const key = fc.oneof(fc.nat(), fc.string({ unit: fc.constantFrom(..."ab0./*é -"), minLength: 1 }));
  fc.assert(
    fc.property(fc.array(key), (path) => {
      expect(parseFieldPath(printFieldPath(path))).toEqual(path);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("any text gives keys that it contains, or an error at the character that it names", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(..."ab1.[]'*") }), (text) => {
      let path = [];
      try {
        path = parseFieldPath(text);
      } catch (error) {
        expect(error).toBeInstanceOf(FieldPathError);
        const [, char, position] = /'(.)' at position (\d+)$/.exec(error.message);
        expect(text[Number(position)]).toBe(char);
      }
      for (const key of path) expect(text).toContain(String(key));
    }),
    { ...FUZZ, numRuns: 10 * FUZZ.numRuns },
  );
});
