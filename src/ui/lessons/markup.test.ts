import { expect, test } from "vitest";
import { blocksOf, spansOf } from "./markup.ts";

test("code and bold are marked, and everything else stays text", () => {
  expect(spansOf("**Ask** for\n`a ** b`, <b>not</b> `this")).toEqual([
    { type: "strong", text: "Ask" },
    { type: "text", text: " for " },
    { type: "code", text: "a ** b" },
    { type: "text", text: ", <b>not</b> `this" },
  ]);
});

test("a listing keeps its indentation and blank lines", () => {
  expect(blocksOf("One.\n\n```yaml\n  a:\n\n> b\n```\n\n> Two\n> lines.\n")).toEqual([
    { type: "paragraph", spans: [{ type: "text", text: "One." }] },
    { type: "listing", text: "  a:\n\n> b" },
    { type: "aside", spans: [{ type: "text", text: "Two lines." }] },
  ]);
});
