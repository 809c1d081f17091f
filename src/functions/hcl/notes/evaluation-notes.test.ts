import { expect, test } from "vitest";
import { call } from "../../../../test/hcl/step.ts";

test("the code sees req without managed fields, and null for a lookup that found nothing", async () => {
  const observed = { a: { metadata: { name: "a", managedFields: [{}] } } };
  const { notes } = await call("", { observed, extra: { none: [] } });
  expect(notes.saw.root).toBe("req");
  expect(notes.saw.value.resource).toEqual({ a: { metadata: { name: "a" } } });
  expect(notes.saw.value.extra_resources).toEqual({ none: null });
});

test("locals have their values and scopes, and a template's are those of its first member", async () => {
  const code = `locals {
  zones = req.composite.spec.zones
  later = req.resource.a
}
resources r {
  for_each = zones
  template {
    locals { zone = upper(each.value) }
    body = {}
  }
}`;
  const { notes } = await call(code, { spec: { zones: ["a", "b"] } });
  const name = (line, column, endColumn) => ({ file: "step.yaml", line, column, endLine: line, endColumn });
  expect(notes.locals).toEqual([
    { name: "zones", range: name(5, 7, 12), value: ["a", "b"] },
    { name: "later", range: name(6, 7, 12) },
    { name: "zone", range: name(11, 18, 22), scope: expect.objectContaining({ line: 10, endLine: 13 }), value: "A" },
  ]);
});

test("reads are those of code that ran, through aliases, with why they were not asked for", async () => {
  const code = `locals {
  extra = req.extra_resources
  typo  = try(extra.confg, req.extra_resources["off"], null)
}
requirement off {
  condition = false
  select {
    apiVersion = "v1"
    kind       = "A"
    matchName  = "a"
  }
}
resource r {
  condition = false
  body      = req.extra_resources.unread
}`;
  expect((await call(code)).notes.reads).toMatchObject([
    { name: "confg", field: "extraResources", range: { line: 6 } },
    { name: "off", why: "its condition is false" },
  ]);
});

test("readiness says what each ready block gave, or waits for", async () => {
  const resource = (name, value) => `resource ${name} {\n body = {}\n ready { value = ${value} }\n}\n`;
  const code = `${resource("a", '"READY_TRUE"')}${resource("b", "self.resource.ok")}resource c { body = {} }`;
  expect((await call(code)).notes.readiness).toEqual([
    { name: "a", ready: true, why: "its ready block gives READY_TRUE" },
    { name: "b", ready: false, why: "its ready block waits for self.resource.ok" },
  ]);
});

test("timestamp reads the simulated clock, and is impure only when it runs", async () => {
  const code = (condition) => `resource a {\n condition = ${condition}\n body = { at = timestamp() }\n}`;
  const { response, notes } = await call(code(true));
  expect(response.desired.resources.a.resource.at).toBe("2024-01-01T00:00:30Z");
  expect(notes.impure).toMatchObject([{ name: "timestamp", range: { line: 6 } }]);
  expect((await call(code(false))).notes.impure).toBeUndefined();
});

test("code before the first header is ignored, and a comment there is not worth a word", async () => {
  const ignored = async (head) => (await call("", { input: { hcl: `${head}\n-- a --\n` } })).notes.ignored;
  expect(await ignored("resource a {\n}")).toHaveLength(1);
  expect(await ignored("# The network.")).toEqual([]);
});
