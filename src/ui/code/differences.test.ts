import fc from "fast-check";
import { expect, test } from "vitest";
import { differences } from "../../kube/differences.ts";
import { jsonEqual } from "../../kube/json.ts";
import { briefChange } from "./brief.ts";
import { diffLines } from "./diff-lines.ts";

const SIGNS = { added: "+", removed: "-" };
const diff = (before, after) =>
  [...diffLines(before, after)].map(
    ({ sign, lead, key, text }) => `${SIGNS[sign] ?? " "}${lead}${[key, text].filter(Boolean).join(" ")}`,
  );

test("a diff shows only what changed, under the keys that lead to it", () => {
  expect(diff({ kind: "A", spec: { a: 1, b: 2, c: 3 } }, { kind: "A", spec: { a: 1, b: 5, d: [1] } })).toEqual([
    " spec:",
    "-  b: 2",
    "+  b: 5",
    "-  c: 3",
    "+  d:",
    "+  - 1",
  ]);
});

test("named list items are matched by name, so an insertion is one change", () => {
  expect(diff([{ name: "b", v: 1 }], [{ name: "a" }, { name: "b", v: 2 }])).toEqual([
    "+- name: a",
    " - # b",
    "-  v: 1",
    "+  v: 2",
  ]);
});

test("text of several lines shows the lines that changed", () => {
  expect(diff({ conf: "1\n2\n3\n4\n5" }, { conf: "1\n2\n3\nx\n5" })).toEqual([
    " conf:",
    "   2",
    "   3",
    "-  4",
    "+  x",
    "   5",
  ]);
});

test("two values have differences exactly when they are unequal, reordering included", () => {
  const name = fc.constantFrom("a", "b", "constructor");
  const list = fc.array(fc.oneof(name, fc.record({ name }), fc.dictionary(name, fc.nat(1))), { maxLength: 3 });
  fc.assert(
    fc.property(list, list, (a, b) => ([...differences(a, b)].length === 0) === jsonEqual(a, b)),
    { seed: 1, numRuns: 2000 },
  );
  expect([...differences([{ name: "a" }, { name: "b" }], [{ name: "b" }, { name: "a" }])]).toHaveLength(2);
});

test("a change fits in a cell", () => {
  expect(briefChange({ spec: { replicas: 1 } }, { spec: { replicas: 3 } })).toBe("spec.replicas 1 → 3");
  expect(briefChange({}, { a: 1, b: 2 })).toBe("sets a, and more");
  expect(briefChange({ a: 1 }, { a: 1 })).toBeUndefined();
});

test("two edits far apart in a long text mark two lines on each side", () => {
  const lines = Array.from({ length: 50 }, (_, i) => `line ${i}`);
  const marked = diff(lines.join("\n"), lines.with(1, "x").with(48, "y").join("\n")).filter((line) => line[0] !== " ");
  expect(marked).toEqual(["-line 1", "+x", "-line 48", "+y"]);
});
