import { describe, expect, test } from "vitest";
import { MOMENT, stepOf } from "../../../test/hcl/step.ts";
import { languages } from "../../../test/languages.ts";
import { implementation } from "./index.ts";

const CODE =
  "locals {\n n = req.composite.spec.n\n later = req.resource.a.id\n}\nfunction twice {\n arg x {}\n body = x * 2\n}";

function evaluate(expression, code = CODE) {
  const { request, environment } = stepOf(code, { spec: { n: 4 } });
  return implementation.evaluate(expression, environment, request, MOMENT);
}

describe("the expression box", () => {
  test.each([
    ['invoke("twice", { x = n })', { value: 8 }],
    ["null", { value: null }],
    ["n +\n1\n", { value: 5 }],
    ["upper(later)", { text: "(unknown: it waits for req.resource.a.id)" }],
    ["req.nope", { error: 'Unsupported attribute: This object does not have an attribute named "nope".' }],
    ["1 +", { error: expect.stringContaining("Missing expression") }],
  ])("%j", async (expression, answer) => {
    expect(await evaluate(expression)).toEqual(answer);
  });

  test("still has req while the module does not parse", async () => {
    expect(await evaluate("req.composite.spec.n", "locals {")).toEqual({ value: 4 });
  });
});

test.each([
  ["locals {\na=1\nlong  =2\n}\n", "locals {\n  a    = 1\n  long = 2\n}\n"],
  ["about\n-- a.hcl --\na=1\n-- b.hcl --\nb=[1,2]\n", "about\n-- a.hcl --\na = 1\n-- b.hcl --\nb = [1, 2]\n"],
  ["-- a.hcl --\na=1\n-- b.hcl --\nb=\n", undefined],
])("formats %j", async (text, formatted) => {
  expect(await implementation.format(text, languages)).toBe(formatted);
});
