import { expect, test } from "vitest";
import { decodeSelection, encodeSelection, resolvePass } from "./selection.ts";

test("a selection survives its link", () => {
  const selection = { reconcile: 2, step: "render", pass: 1, row: "desired", key: "__proto__", tab: "result" };
  expect(decodeSelection(encodeSelection(selection))).toEqual(selection);
});

test.each([undefined, "", "{", "[]", '{"reconcile":-1,"pass":1.5,"row":"x","tab":7,"step":{}}'])(
  "%s selects the first reconcile",
  (text) => {
    expect(decodeSelection(text)).toEqual({ reconcile: 0 });
  },
);

test("a selection that an edit outdated falls back to the nearest pass", () => {
  const steps = [
    { name: "a", outcome: "stable", passes: [{}, {}] },
    { name: "b", outcome: "fatal", passes: [{}] },
  ];
  expect(resolvePass({ steps }, { step: "a", pass: 5 })).toMatchObject({ step: { name: "a" }, passIndex: 1 });
  expect(resolvePass({ steps }, { step: "renamed" })).toMatchObject({ step: { name: "b" }, passIndex: 0 });
  expect(resolvePass({ steps: [] }, {})).toBeUndefined();
});
