// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are HCL
import { describe, expect, test } from "vitest";
import { call, member } from "../../../../test/hcl/step.ts";

const observed = { vpc: { spec: {} }, "sub-0": member("sub", 0, { status: { id: "a" } }), "sub-1": member("sub", 1) };
const LOCALS = `locals {
  vpc    = req.resource.vpc
  db     = req.resource.db
  spec   = req.composite.spec
  url    = "https://\${db.status.host}/"
  ids    = { vpc = vpc.status.id, db = db.status.id, fixed = "x" }
  status = try(req.resource.vpc.status, {})
}
function idOf {
  arg of {}
  body = of.status.id
}
`;

async function waitsFor(expression) {
  const { notes } = await call(`${LOCALS}resource r { body = { v = ${expression} } }`, { observed, spec: { n: 1 } });
  return notes.withheld[0].waitsFor;
}

describe("a deferred block waits for", () => {
  test.each([
    ["req.resource.db.status.id", "req.resource.db.status.id"],
    ["vpc.status.id", "req.resource.vpc.status.id"],
    ["db.status.id", "req.resource.db.status.id"],
    ["spec.size", "req.composite.spec.size"],
    ["upper(url)", "req.resource.db.status.host"],
    ["[ids.db, ids.fixed]", "req.resource.db.status.id"],
    ["ids", "req.resource.vpc.status.id, req.resource.db.status.id"],
    ["status.arn", "req.resource.vpc.status.arn"],
    ['req.resource["sub-${spec.n}"].status.id', "req.resource.sub-1.status.id"],
    ["[for s in req.resources.sub : s.status.id]", "req.resource.sub-1.status.id"],
    ["req.resources.sub[*].status.id", "req.resources.sub[1].status.id"],
    ['invoke("idOf", { of = vpc })', "req.resource.vpc.status.id"],
    ["[try(spec.optional, 1), true ? 1 : db.a, vpc.b]", "req.resource.vpc.b"],
    ["one([]).id", "one([]).id"],
    ["try(db.a, 1)", "req.resource.db.a"],
    ["try(vpc.a, spec.b)", "req.resource.vpc.a, req.composite.spec.b"],
    ["[vpc.a, vpc.a]", "req.resource.vpc.a"],
    ["self.resource.status.id", "self.resource.status.id"],
    ["req.extra_resources.cfg[0].data", "req.extra_resources.cfg[0].data"],
    ['req.context["a.b/c"].d', 'req.context["a.b/c"].d'],
  ])("%s: %s", async (expression, texts) => {
    const awaited = await waitsFor(expression);
    expect(awaited.map(({ text }) => text).join(", ")).toBe(texts);
    expect(awaited.filter(({ problem }) => problem)).toEqual([]);
  });

  test.each([
    ["db.status.ids[0]", { name: "db", path: ["status", "ids", 0] }],
    ["self.resource.status.id", { name: "r", path: ["status", "id"] }],
    ["req.resources.sub[1].status.id", { name: "sub-1", path: ["status", "id"] }],
    ["spec.size", undefined],
    ["req.connection.vpc.password", undefined],
  ])("%s, a field of %j", async (expression, resource) => {
    expect((await waitsFor(expression))[0].resource).toEqual(resource);
  });

  test.each([
    ['uper("a")', 'uper("a")', "Call to unknown function"],
    ["vcp.id", "vcp.id", "Unknown variable"],
    ['spec.n + "one"', '"one"', "Invalid operand"],
    ["upper([])", "upper([])", "Invalid function argument"],
  ])("nothing that will come, in %s", async (expression, text, problem) => {
    expect(await waitsFor(expression)).toMatchObject([{ text, problem: expect.stringContaining(problem) }]);
  });
});

test("a member's self.resource never comes, so no status is offered for it", async () => {
  const code = `resources sub {
  for_each = [1]
  template {
    body = {}
    ready { value = self.resource.status.id }
  }
}`;
  const [awaited] = (await call(code, { observed })).notes.withheld[0].waitsFor;
  expect(awaited.problem).toContain("req.resource[self.name]");
  expect(awaited.resource).toBeUndefined();
});

test("a note has the whole block, and the place where the value is read", async () => {
  const { notes } = await call("locals { id = req.resource.a.id }\nresource b {\n  body = { id = id }\n}");
  expect(notes.withheld).toEqual([
    {
      cause: "deferred",
      block: "resource",
      name: "b",
      range: { file: "step.yaml", line: 5, column: 5, endLine: 7, endColumn: 6 },
      waitsFor: [
        {
          text: "req.resource.a.id",
          range: { file: "step.yaml", line: 4, column: 19, endLine: 4, endColumn: 36 },
          resource: { name: "a", path: ["id"] },
          reads: [{ from: "resource", name: "a", path: ["id"] }],
        },
      ],
    },
  ]);
});

test("a false condition is a guard, on a group and on the resources that only it defines", async () => {
  const code = `group {
  condition = 1 > 2
  resource only { body = {} }
  resource both { body = {} }
  resources sub {
    for_each = [1]
    template { body = {} }
  }
}
resource both { body = {} }`;
  const { notes } = await call(code, { observed });
  expect(notes.withheld.map(({ cause, name, within, waitsFor }) => [cause, name, within, waitsFor[0].text])).toEqual([
    ["guard", "", undefined, "1 > 2"],
    ["guard", "only", "group", "1 > 2"],
    ["guard", "sub-0", "group", "1 > 2"],
    ["guard", "sub-1", "group", "1 > 2"],
  ]);
});
