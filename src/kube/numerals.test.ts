import fc from "fast-check";
import { expect, test } from "vitest";
import { withCommas } from "./numerals.ts";

test("whole numbers are grouped as in English", () => {
  fc.assert(
    fc.property(fc.maxSafeInteger(), (whole) => void expect(withCommas(whole)).toBe(whole.toLocaleString("en"))),
    { seed: 1 },
  );
});
