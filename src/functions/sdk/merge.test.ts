import { expect, test } from "vitest";
import { mergeDeep } from "./merge.ts";

const target = { kept: "a", zero: 0, list: [1], deep: { a: 1 } };
const source = { kept: "", zero: 5, list: [2], deep: { a: null, b: 2 }, none: null };

test.each([
  [{}, { kept: "a", zero: 5, list: [1], deep: { a: 1, b: 2 } }],
  [{ append: true }, { kept: "a", zero: 5, list: [1, 2], deep: { a: 1, b: 2 } }],
  [{ override: true }, source],
])("merges with %j", (options, merged) => {
  expect(mergeDeep(target, source, options)).toEqual(merged);
  expect(target).toEqual({ kept: "a", zero: 0, list: [1], deep: { a: 1 } });
});

test("a list cannot be appended to a string", () => {
  expect(() => mergeDeep({ a: "x" }, { a: [1] }, { append: true })).toThrow("([]interface {}, string)");
});

test("__proto__ is an ordinary key", () => {
  const merged = mergeDeep({}, JSON.parse('{"__proto__":{"a":1},"constructor":1}'), {});
  expect(JSON.stringify(merged)).toBe('{"__proto__":{"a":1},"constructor":1}');
});
