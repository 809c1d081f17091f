import fc from "fast-check";
import { expect, test } from "vitest";
import { getField, setField } from "./access.ts";
import { expandWildcards } from "./wildcards.ts";

const root = { list: [{ a: 1 }, {}], nothing: null, text: "x", map: { b: { a: 1 }, "x.y": { a: 2 } } };

test.each([
  ["constructor.a", "constructor: no such field", true],
  ["list[2].a", "list[2]: no such element", true],
  ["nothing.a", "nothing: expected map, got nil", true],
  ["nothing[0]", "nothing: not an array", false],
  ["list.0", "list: not an object", false],
])("cannot get %s", (path, error, missing) => {
  expect(getField(root, path)).toEqual({ error, missing });
});

test("setting pads lists, and shares what it does not touch", () => {
  const changed = setField(root, "list[3][1]", 1);
  expect(changed.list).toEqual([{ a: 1 }, {}, null, [null, 1]]);
  expect(changed.map).toBe(root.map);
  expect(setField({}, "a[1024]", 1).a).toHaveLength(1025);
});

test.each([
  ["a[1025]", "index 1025 is greater than max allowed index 1024"],
  ["nothing.a", "nothing is not an object"],
  ["text[0]", "text is not an array"],
  [`${"a.".repeat(200)}a`, "limit of 200 levels"],
])("cannot set path %#", (path, message) => {
  expect(() => setField(root, path, 1)).toThrow(message);
});

test("what is set can be got, and the original does not change", () => {
  const key = fc.constantFrom("a", "__proto__", "constructor", 0, 2);
  fc.assert(
    fc.property(fc.array(key), fc.jsonValue(), (rest, value) => {
      const before = JSON.stringify(root);
      const path = ["list", 1, "new", ...rest];
      expect(getField(setField(root, path, value), path).value).toBe(value);
      expect(JSON.stringify(root)).toBe(before);
    }),
    { seed: 1 },
  );
});

test("a wildcard gives only full paths that exist", () => {
  expect(expandWildcards(root, "list[*].a")).toEqual([["list", 0, "a"]]);
  expect(expandWildcards(root, "map[*][*]")).toEqual([
    ["map", "b", "a"],
    ["map", "x.y", "a"],
  ]);
  expect(expandWildcards(root, "absent[*]")).toEqual([]);
  expect(() => expandWildcards(root, "text[*]")).toThrow('segments: "text[*]": "text": unexpected wildcard usage');
});

test("a key that is itself a star is expanded once", () => {
  expect(expandWildcards({ a: { "*": 1 } }, "a[*]")).toEqual([["a", "*"]]);
});
