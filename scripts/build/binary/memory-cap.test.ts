import { expect, test } from "vitest";
import { capMemory } from "./memory-cap.ts";

const header = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const memoryOfOnePage = [5, 3, 1, 0, 1];
const exportedAsM = [7, 5, 1, 1, 0x6d, 2, 0];

test("memory grows to the cap and no further", () => {
  const capped = capMemory(Uint8Array.from([...header, ...memoryOfOnePage, ...exportedAsM]), 200 * 65_536);
  const memory = new WebAssembly.Instance(new WebAssembly.Module(capped)).exports.m;
  expect(memory.grow(199)).toBe(1);
  expect(() => memory.grow(1)).toThrow(RangeError);
});
