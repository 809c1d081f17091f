import { expect, test } from "vitest";
import { blocksOf } from "./lesson-markup.ts";

test("code and bold are marked, and everything else stays text", () => {
  expect(blocksOf("**Ask** for\n`a ** b`, <b>not</b> `this")[0].spans).toEqual([
    { type: "strong", text: "Ask" },
    { type: "text", text: " for " },
    { type: "code", text: "a ** b" },
    ...[", ", "<b>", "not", "</b>", " `this"].map((text) => ({ type: "text", text })),
  ]);
});

test("a listing keeps its indentation and blank lines", () => {
  expect(blocksOf("One.\n\n```yaml\n  a:\n\n> b\n```\n\n> Two\n> lines.\n")).toEqual([
    { type: "paragraph", spans: [{ type: "text", text: "One." }] },
    { type: "listing", text: "  a:\n\n> b" },
    { type: "aside", spans: [{ type: "text", text: "Two lines." }] },
  ]);
});
