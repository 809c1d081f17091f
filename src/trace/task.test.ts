import { expect, test } from "vitest";
import { meets, unknownOperators } from "./task.ts";

const trace = {
  crossplane: "v2.4",
  findings: [],
  reconciles: [
    { at: 0, error: "Timeout: no sync", composed: {} },
    { at: 10, composed: { page: { kind: "ConfigMap" } } },
  ],
};

test.each([
  [{ crossplane: "v2.4" }, true],
  [{ crossplane: "v2.3" }, false],
  [{ crossplane: {} }, false],
  [{ findings: [], timeline: null }, true],
  [{ constructor: null }, true],
  [{ timeline: { at: null } }, false],
  [{ reconciles: [{ at: 0 }, {}] }, true],
  [{ reconciles: [{ at: 0 }] }, false],
  [{ reconciles: { $first: { at: 0 }, $last: { error: null, composed: { page: {} } } } }, true],
  [{ reconciles: { $first: { composed: { page: {} } } } }, false],
  [{ reconciles: { $some: { error: { $contains: "Timeout" } } } }, true],
  [{ reconciles: { $every: { error: { $contains: "Timeout" } } } }, false],
  [{ reconciles: { $none: { at: 5 } } }, true],
  [{ reconciles: { $none: { at: 10 } } }, false],
  [{ reconciles: { $last: { $not: { at: 0 } } } }, true],
  [{ findings: { $every: {} } }, false],
  [{ findings: { $none: {} } }, false],
])("%j is %s", (pattern, expected) => {
  expect(meets(trace, pattern)).toBe(expected);
});

test("a run that was stopped meets no check", () => {
  expect(meets({ ...trace, cutShort: { limit: "60 s" } }, {})).toBe(false);
});

test("a misspelt operator is found at any depth", () => {
  expect(unknownOperators({ reconciles: { $some: { steps: [{ $any: {} }] } } })).toEqual(["$any"]);
});
