import { expect, test } from "vitest";
import { formatDuration, parseDuration } from "./duration.ts";

test.each([
  ["0s", 0],
  ["1m30s", 90],
  ["1h0m0s", 3600],
  ["-1.5s", -1.5],
  ["250ms", 0.25],
  ["1.5µs", 0.0000015],
])("reads and prints %s", (text, seconds) => {
  expect(parseDuration(text).seconds).toBe(seconds);
  expect(formatDuration(seconds)).toBe(text);
});

test.each([
  ["", 'time: invalid duration ""'],
  ["s", 'time: invalid duration "s"'],
  ["3000000h", 'time: invalid duration "3000000h"'],
  ["10", 'time: missing unit in duration "10"'],
  ["1d", 'time: unknown unit "d" in duration "1d"'],
])("refuses %j", (text, error) => {
  expect(parseDuration(text)).toEqual({ error });
});
