import { expect, test } from "vitest";
import { call } from "../../../../test/hcl/step.ts";

test("a syntax error lands on its line and column, past other sections and wide characters", async () => {
  const { notes } = await call('-- a.hcl --\nlocals {}\n-- b.hcl --\n\nlocals { a = ["👍🏽" 1] }');
  const range = { file: "step.yaml", line: 7, column: 26, endLine: 7, endColumn: 27 };
  expect(notes.errors).toEqual([{ message: expect.stringContaining("Missing item separator"), range, unparsed: true }]);
});

test("an error at the end of a section stays in that section", async () => {
  const { notes } = await call("-- a.hcl --\nlocals { a = (1 +\n-- b.hcl --\nlocals {}");
  expect(notes.errors[0].range).toMatchObject({ line: 4, endLine: 4 });
});

test("the fail-safe is explained first, even when upstream's message hides it", async () => {
  const code = "resource first { body = {} }\nresource b {\n body = {\n  id = req.resource.a.id\n }\n}";
  const { error, notes } = await call(code, { observed: { b: {} } });
  expect(error).toContain("Unsupported attribute");
  expect(notes.errors[0]).toMatchObject({ message: expect.stringContaining("b already exists"), range: { line: 7 } });
  expect(notes.errors[0].unparsed).toBeUndefined();
  expect(notes.withheld).toMatchObject([{ name: "b", waitsFor: [{ resource: { name: "a", path: ["id"] } }] }]);
  expect(notes.resources).toMatchObject([{ name: "first" }]);
});

test("a for_each that cannot be evaluated names the value behind its local", async () => {
  const code = "locals { ids = req.resource.a.ids }\nresources r {\n for_each = ids\n template { body = {} }\n}";
  const { notes } = await call(code);
  expect(notes.errors).toMatchObject([{ message: expect.stringContaining("req.resource.a.ids"), range: { line: 6 } }]);
});
