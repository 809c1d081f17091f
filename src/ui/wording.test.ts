import { expect, test } from "vitest";
import { byteSize, clock, listed } from "./wording.ts";

test("times, sizes and lists read as a person would say them", () => {
  expect([0, 1.25, 59.96, 90, 3600, 3725].map(clock)).toEqual(["0s", "1.3s", "1m", "1m 30s", "1h", "1h 2m 5s"]);
  expect([1, 1500, 999_999].map(byteSize)).toEqual(["1 byte", "1.5 kB", "1.0 MB"]);
  expect([[], ["a"], ["a", "b"], [..."abcde"]].map((names) => listed(names))).toEqual([
    "",
    "a",
    "a and b",
    "a, b, c and 2 more",
  ]);
});
