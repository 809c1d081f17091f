import { expect, test } from "vitest";
import { patchBetween } from "./merge-patch.ts";

test("a patch holds what changed, with null for what was removed", () => {
  const before = { data: { kept: "1", changed: "1", constructor: "1" }, list: [1, 2] };
  const after = { data: { kept: "1", changed: "2", added: "3" }, list: [1] };
  expect(patchBetween(before, after)).toEqual({ data: { changed: "2", added: "3", constructor: null }, list: [1] });
  expect(patchBetween(before, before)).toEqual({});
});
