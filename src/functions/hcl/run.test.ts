// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are HCL
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { call, member } from "../../../test/hcl/step.ts";

const status = (body) => `composite status { body = ${body} }\n`;
const select = (inner) => `requirement r {\n select {\n apiVersion = "v1"\n kind = "A"\n ${inner}\n }\n}`;
const collection = (head, body = "{}") => `resources c {\n ${head}\n template { body = ${body} }\n}`;
const ready = (value) => `resource a {\n body = {}\n ready { value = ${value} }\n}`;
const statusOf = ({ response }) => response.desired.composite.resource.status;

describe("a call fails with upstream's message", () => {
  test.each([
    [
      "resource a {\n}",
      'main.hcl:1,12-12: Missing required argument; The argument "body" is required, but no definition was found.',
    ],
    [
      "resourse a {\n}",
      'main.hcl:1,1-9: Unsupported block type; Blocks of type "resourse" are not expected here. Did you mean "resource"?',
    ],
    [
      "z = 1\ny = 2\nx = 3",
      'main.hcl:1,1-2: Unsupported argument; An argument named "z" is not expected here., and 2 other diagnostic(s)',
    ],
    ["locals {\n x {}\n}", 'main.hcl:2,2-3: Unexpected "x" block; Blocks are not allowed here.'],
    ["locals { a = 1 }\nlocals { a = 2 }", 'main.hcl:2,10-15: local "a": duplicate local declaration; '],
    ["locals { a = self.name }", "main.hcl:1,14-23: reference to non-existent variable; self"],
    ["locals {\n a = b\n b = a\n c = req.x\n}", "main.hcl:2,6-7: cycle found: a → b → a; , and 1 other diagnostic(s)"],
    ["resource a { body = {} }\nresource a { body = {} }", '<nil>: duplicate resource "a"; '],
    ["resource a { body = [] }", "main.hcl:1,21-23: unable to convert resource body to struct: a; "],
    [
      'group { condition = "yes" }',
      "<nil>: got type {{{} %!s(cty.primitiveTypeKind=83)}}, expected {{{} %!s(cty.primitiveTypeKind=66)}}; , and 1 other diagnostic(s)",
    ],
    ["composite spec { body = {} }", "<nil>: invalid composite label: spec; "],
    [
      status('"x"'),
      "main.hcl:1,27-30: error unmarshaling cty value: json: cannot unmarshal string into Go value of type map[string]interface {}; ",
    ],
    [status("{ a = 1 / 0 }"), "main.hcl:1,27-40: error marshaling cty value: cannot serialize infinity as JSON; "],
    ["composite connection { body = { port = 1 } }", '<nil>: connection key "port" was not a string, got float64; '],
    ["context {\n key = 1\n value = 1\n}", "main.hcl:2,8-9: context key was not a string, got number; "],
    [ready("true"), 'main.hcl:3,18-22: attribute "value" not a string in ready block for a; '],
    [
      ready('"yes"'),
      'main.hcl:3,18-23: attribute "value" does not have a valid value in ready block for a, must be one of "READY_FALSE, READY_TRUE, READY_UNSPECIFIED"; ',
    ],
    ["resources c { for_each = [] }", "main.hcl:1,1-12: no template block for resource collection c; "],
    [collection("for_each = null"), "main.hcl:2,13-17: unable to extract iterations for resource collection c; "],
    [collection('for_each = "ab"'), "main.hcl:2,13-17: unable to extract iterations for resource collection c; "],
    [
      collection("for_each = [1]\n name = each.key"),
      "main.hcl:3,9-17: name produced from evaluating the name expression for collection c was not a string; ",
    ],
    [
      collection("for_each = [1]", "{ metadata = null }"),
      "main.hcl:3,20-39: unable to convert resource body to struct: c-0; ",
    ],
    ["requirement r {\n}", "main.hcl:1,1-14: no select block in requirement; r"],
    [select(""), "main.hcl:2,2-8: requirement selector has neither matchName nor matchLabels; r"],
    [select("matchName = 1"), "main.hcl:5,14-15: matchName in requirement selector was not a string; r"],
    [
      select("matchLabels = { a = 1 }"),
      'main.hcl:5,16-25: match label "a" in requirement selector was not an string; r',
    ],
    [
      select('matchLabels = tomap({ a = "b" })'),
      "main.hcl:5,16-34: matchLabels in requirement selector was not an object; r",
    ],
    ['function "a b" { body = 1 }', 'main.hcl:1,10-15: function "a b" : name must be an identifier; '],
    [
      "function f {\n locals { l = {}.a }\n body = zz\n}",
      "main.hcl:3,9-11: function f: reference to non-existent variable; zz, and 2 other diagnostic(s)",
    ],
    ["function f { body = req }", "main.hcl:1,21-24: function f: reference to non-existent variable; req"],
    ['function f { body = invoke("g", {}) }', 'main.hcl:1,28-31: invoke called on unknown function: "g"; '],
    [
      "function f {\n arg a { default = abs(1) }\n body = a\n}",
      'main.hcl:2,10-26: function "f", args "a": default is not a constant; ',
    ],
    [
      status("{ a = 1 }") + status('{ a = "1" }'),
      "unify composite status: type mismatch for key a:  string v/s float64",
    ],
    [
      status("{ a = { b = 1 } }") + status("{ a = { b = null } }"),
      "unify composite status: type mismatch for key a.b:  float64 v/s %!s(<nil>)",
    ],
    ["-- a --\nresource a { body = {} }\n-- a --\n", '<nil>: duplicate resource "a"; '],
  ])("%j", async (code, message) => {
    const { error, notes } = await call(code);
    expect(error).toBe(`evaluate hcl: ${message}`);
    expect(notes.errors[0].range.line).toBeGreaterThan(3);
  });

  test("for an input without code, or with a field too many", async () => {
    expect((await call("", { input: {} })).error).toBe("input HCL was not specified");
    expect((await call("", { input: { code: "" } })).error).toMatch(/^unable to get input: .*HclInput.*"code"$/);
  });

  test("as a lost connection where upstream panics", async () => {
    const { error, notes } = await call(`locals { id = req.x }\n${collection('for_each = [1]\n name = "a-${id}"')}`);
    expect(error).toContain("code = Unavailable");
    expect(notes.errors).toMatchObject([{ message: expect.stringContaining("not known yet"), range: { line: 7 } }]);
  });
});

test("a block that is never reached may break the grammar", async () => {
  const { error } = await call("group {\n condition = false\n resource a {\n }\n}");
  expect(error).toBeUndefined();
});

test("a map's members come in the order of their keys", async () => {
  const { response } = await call(collection("for_each = { b = 1, a = 2, 10 = 3, 9 = 4 }"));
  const indexes = Object.entries(response.desired.resources).map(([name, { resource }]) => [name, resource]);
  expect(Object.fromEntries(indexes)).toEqual({
    "c-10": member("c", 0),
    "c-9": member("c", 1),
    "c-a": member("c", 2),
    "c-b": member("c", 3),
  });
});

test("status replaces the earlier steps' XR, and the rest is merged", async () => {
  const desired = {
    composite: { resource: { status: { old: 1 } }, ready: "READY_TRUE" },
    resources: { kept: { resource: {} } },
  };
  const code = `${status("{ new = 1 }")}context {\n key = "b"\n value = 2\n}`;
  const { response, notes } = await call(code, { desired, context: { a: 1, b: { c: 1 } } });
  expect(response.desired).toEqual({ composite: { resource: { status: { new: 1 } } }, resources: desired.resources });
  expect(response.context).toEqual({ a: 1, b: 2 });
  expect(notes.ignored).toMatchObject([{ message: expect.stringContaining("status.old"), range: { line: 4 } }]);
});

test("__proto__ and constructor are ordinary names", async () => {
  const code = `locals { constructor = req.resource.__proto__.v }
resource __proto__ { body = { __proto__ = constructor } }
${status("{ __proto__ = { a = 1 } }")}${status("{ __proto__ = { b = 2 } }")}`;
  const answer = await call(code, { observed: JSON.parse('{"__proto__": {"v": 7}}') });
  expect(JSON.stringify(answer.response.desired.resources)).toBe('{"__proto__":{"resource":{"__proto__":7}}}');
  expect(JSON.stringify(statusOf(answer))).toBe('{"__proto__":{"a":1,"b":2}}');
});

test("any JSON value passes through unchanged", async () => {
  const text = fc.string({ unit: fc.constantFrom("a", "é", "😀", '"', "\\", "\n", "<", "\u2028", "$", "{") });
  const json = fc.jsonValue({ stringUnit: text.map((each) => each.slice(0, 1).toWellFormed() || "b") });
  await fc.assert(
    fc.asyncProperty(json, text, async (value, word) => {
      const spec = JSON.parse(JSON.stringify({ value, word }));
      expect(statusOf(await call(status("req.composite.spec"), { spec }))).toEqual(spec);
    }),
    { seed: 5, numRuns: 60 },
  );
});

describe("runaway recursion defers the block", () => {
  test.each([
    'invoke("f", { n = n + 1 })',
    'invoke("f", { n = n }) + invoke("f", { n = n })',
    'try({ a = [invoke("f", { n = n })] }.a[0], invoke("f", { n = n }))',
  ])("%s", async (body) => {
    const { response, notes } = await call(
      `function f {\n arg n {}\n body = ${body}\n}\n${status('{ a = invoke("f", { n = 1 }) }')}`,
    );
    expect(response.results[0].message).toContain("user function calls: max depth 100 exceeded");
    expect(notes.withheld[0].waitsFor[0].problem).toContain("max depth 100 exceeded");
  });
});

test("a chain of thousands of locals is no deeper than one", async () => {
  const chain = Array.from({ length: 3000 }, (_, i) => `v${i} = v${i + 1}`).join("\n");
  const { notes } = await call(`locals {\n${chain}\nv3000 = req.resource.a.id\n}\n${status("{ a = v0 }")}`);
  expect(notes.withheld[0].waitsFor).toMatchObject([{ text: "req.resource.a.id" }]);
});
