import { expect, test } from "vitest";
import { sortAndCut } from "./sort.ts";

const sorted = (values, maxMatch?) =>
  sortAndCut(
    values.map((v) => (v === undefined ? {} : { v })),
    { sortByFieldPath: "v", maxMatch },
  ).map(({ v }) => v);

test("sorts ascending with a missing value as zero, then cuts", () => {
  expect(sorted([10, undefined, 9, -1])).toEqual([-1, undefined, 9, 10]);
  expect(sorted(["9", "10", undefined], 2)).toEqual([undefined, "10"]);
  expect(sorted(["a"], 0)).toEqual([]);
});

test("refuses mixed types, and other types once two must be compared", () => {
  expect(() => sorted(["a", 1])).toThrow('cannot sort values of different types "string" and "float64"');
  expect(() => sorted([true, undefined])).toThrow('unsupported type "bool" for sorting');
  expect(sorted([true])).toEqual([true]);
});
