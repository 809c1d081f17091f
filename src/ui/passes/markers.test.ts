import { expect, test } from "vitest";
import { markedIn } from "./markers.ts";

const first = { at: 0, xr: "a", xrKind: { apiVersion: "v1", kind: "App" }, composed: { db: {} }, deleted: [] };

test.each([
  ["a like reconcile at the same time", {}, 1],
  ["a later one", { at: 10 }, 0],
  ["another XR's", { xr: "b" }, 0],
  ["one that failed differently", { error: "no" }, 0],
  ["one that deleted something", { deleted: ["db"] }, 0],
])("a finding of %s", (_, change, marks) => {
  const findings = [{ cell: { reconcile: 1, key: "cfg" } }];
  expect(markedIn(0, [first, { ...first, ...change }], findings)).toHaveLength(marks);
  expect(markedIn(1, [first, { ...first, ...change }], findings)).toHaveLength(1);
});
