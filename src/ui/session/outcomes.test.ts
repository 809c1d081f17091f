import { expect, test } from "vitest";
import { Outcomes } from "./outcomes.ts";

const files = (changes) => new Map(Object.entries({ a: "1", b: "1", c: "1", shared: "1", README: "1", ...changes }));

function watched() {
  const ran = [];
  const evaluator = {
    paths: async () => new Map(["a", "b", "c"].map((id) => [id, [id, "shared"]])),
    async result(_, id, signal) {
      signal.throwIfAborted();
      ran.push(id);
    },
  };
  const outcomes = new Outcomes(evaluator, { onOutdated() {}, onResult() {} });
  return async (changes, open, signal = new AbortController().signal) => {
    await outcomes.update(files(changes), { id: open?.toLowerCase(), settled: open !== "C" }, signal).catch(() => {});
    return ran.splice(0).join("");
  };
}

test("only the examples that an edit affects run again, and not the open one if its own run tells", async () => {
  const update = watched();
  expect(await update({}, "a")).toBe("bc");
  expect(await update({ README: "2" }, "a")).toBe("");
  expect(await update({ c: "2" }, "a")).toBe("c");
  expect(await update({ c: "2", shared: "2" }, "a")).toBe("bc");
  expect(await update({ c: "2", shared: "2" }, "b")).toBe("a");
  expect(await update({ shared: "3" }, "C"), "the open one goes first").toBe("cab");
});

test("what an aborted update left undone is done by the next, even when the edit is undone", async () => {
  const update = watched();
  await update({}, "a");
  expect(await update({ b: "2" }, "a", AbortSignal.abort())).toBe("");
  expect(await update({}, "a")).toBe("b");
});
