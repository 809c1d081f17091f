import fc from "fast-check";
import { expect, test } from "vitest";
import { bytesOf, quote, textOf } from "./go-string.ts";

test("any bytes survive as text", () => {
  fc.assert(
    fc.property(fc.uint8Array({ min: 0x70 }), (bytes) => {
      expect(bytesOf(textOf(bytes))).toEqual(bytes);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("quotes as %q does", () => {
  expect(quote("é😀'\"\\\n\x1b\u00a0\udcff")).toBe('"é😀\'\\"\\\\\\n\\x1b\\u00a0\\xff"');
  expect(quote("é😀", '"', true)).toBe('"\\u00e9\\U0001f600"');
});
