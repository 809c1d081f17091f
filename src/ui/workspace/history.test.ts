import fc from "fast-check";
import { expect, test } from "vitest";
import { mergeText } from "./merge.ts";
import { useWorkspace } from "./store.ts";

const workspace = () => useWorkspace.getState();
const change = (record, label) => workspace().change(new Map(Object.entries(record)), label);
const texts = () => Object.fromEntries(workspace().files);
const open = (record) => workspace().open(new Map(Object.entries(record)), { type: "import", id: "" });

test.each([
  ["neighbouring lines", "a\nb\n", "A\nb\n", "a\nB\n", "A\nB\n", true],
  ["the same edit", "a\nb\nc\n", "A\nb\nC\n", "A\nb\nc\n", "A\nb\nC\n", true],
  ["a line after one that goes", "a\nb\n", "a\n", "a\nb\nc\n", "a\nc\n", true],
  ["a last line without its end", "a\n", "A", "a\nb\n", "A\nb\n", true],
  ["one line", "a\nb\nc\n", "1\nb\nc\n", "2\nb\nC\n", "1\nb\nC\n", false],
  ["two insertions at one place", "a\n", "a\n1\n", "a\n2\n", "a\n1\n", false],
])("merging %s", (_, base, preferred, other, text, clean) =>
  expect(mergeText(base, preferred, other)).toEqual({ text, clean }),
);

test("undo goes back through every action, and keeps what was typed since", () => {
  open({ a: "1\n2\n", ".env": "x" });
  change({ ".env": undefined }, "Deleted");
  change({ a: "fixed\n2\n" }, "Fixed");
  change({ a: undefined, b: "fixed\n2\n" }, "Renamed");
  change({ b: "fixed\ntyped\n" });
  for (let i = 0; i < 3; i++) workspace().undo();
  expect(texts()).toEqual({ a: "1\ntyped\n", ".env": "x" });
  expect(workspace().imported).toEqual(new Set([".env"]));
  for (let i = 0; i < 3; i++) workspace().redo();
  expect(texts()).toEqual({ b: "fixed\ntyped\n" });
});

test("the editor's own undo of an action moves the history too", () => {
  open({ a: "1" });
  change({ a: "2" }, "Fixed");
  change({ a: "1" });
  expect(workspace().history.undo).toEqual([]);
  workspace().redo();
  expect(texts()).toEqual({ a: "2" });
});

test("after any actions and typing, redo restores all that undo took", () => {
  const text = fc.array(fc.constantFrom("a\n", "b\n", "c\n"), { maxLength: 5 }).map((lines) => lines.join(""));
  const step = fc.tuple(fc.constantFrom("x", "y"), fc.option(text, { nil: undefined }), fc.boolean());
  fc.assert(
    fc.property(fc.array(step), (steps) => {
      open({ x: "a\n" });
      for (const [path, content, typed] of steps) change({ [path]: content }, typed && content ? undefined : "Did");
      const [before, waiting] = [texts(), workspace().history.redo.length];
      while (workspace().history.undo.length > 0) workspace().undo();
      while (workspace().history.redo.length > waiting) workspace().redo();
      expect(texts()).toEqual(before);
    }),
    { seed: 1, numRuns: 500 },
  );
});
