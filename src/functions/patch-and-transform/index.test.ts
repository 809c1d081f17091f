import { expect, test } from "vitest";
import { call } from "../sdk/call.fixture.ts";
import { implementation } from "./index.ts";

const spec = { size: 2, tags: [1], none: [], crossplane: {} };
const composite = { resource: { apiVersion: "example.org/v1", kind: "App", metadata: { name: "demo" }, spec } };
const run = (input, resources = {}, more = {}) =>
  call(implementation, input, { observed: { composite, resources }, ...more });

test("notes follow each patch through its transforms and its patch set", async () => {
  const { notes } = await run(`patchSets:
    - name: common
      patches:
        - fromFieldPath: spec.absent
resources:
    - name: db
      base: {kind: A}
      patches:
        - {type: PatchSet, patchSetName: common}
        - fromFieldPath: spec.size
          toFieldPath: spec.disk
          transforms:
            - {type: convert, convert: {toType: int}}
            - {type: string, string: {type: Format, fmt: "%dGi"}}
        - {type: ToCompositeFieldPath, fromFieldPath: status.id}`);
  expect(notes.patches).toMatchObject([
    { index: 0, patchSet: "common", range: { line: 4 }, outcome: "no-source", why: "spec.absent: no such field" },
    {
      resource: "db",
      index: 1,
      range: { line: 10 },
      from: [{ object: "observed XR", path: "spec.size", value: 2 }],
      transforms: [{ value: 2 }, { value: "2Gi" }],
      to: { object: "desired resource", path: "spec.disk" },
      outcome: "applied",
    },
    { index: 2, outcome: "not-observed" },
  ]);
  expect(notes.resources).toMatchObject([{ name: "db", range: { line: 6 } }]);
  expect(notes.readiness).toEqual([{ name: "db", ready: false, why: "it is not observed yet" }]);
});

test("a withheld resource names the field that it waits for, and who supplies it", async () => {
  const { response, notes } = await run(`resources:
    - name: subnet
      base: {kind: Subnet}
      patches: [{fromFieldPath: status.vpc, policy: {fromFieldPath: Required}}]
    - name: vpc
      base: {kind: VPC}
      patches: [{type: ToCompositeFieldPath, fromFieldPath: status.id, toFieldPath: "status[vpc]"}]`);
  expect(response.desired.composite.ready).toBe("READY_FALSE");
  expect(notes.withheld).toMatchObject([
    {
      name: "subnet",
      waitsFor: [{ text: "status.vpc", range: { line: 4 }, resource: { name: "vpc", path: ["status", "id"] } }],
    },
  ]);
});

test("a fatal transform leaves the desired state as it came, and is placed on its line", async () => {
  const { response, notes } = await run(`resources:
    - name: a
      base: {kind: A}
      patches:
        - fromFieldPath: spec.size
          transforms:
            - {type: convert, convert: {toType: string}}
            - {type: map, map: {a: b}}`);
  expect(response.desired).toBeUndefined();
  expect(notes).toMatchObject({
    errors: [{ range: { line: 8 } }],
    patches: [{ outcome: "failed", transforms: [{ value: "2" }] }],
  });
});

test("two bases under one name are noted, but patching an earlier one is not", async () => {
  const twice = await run("resources:\n- {name: a, base: {kind: A}}\n- {name: a, base: {kind: B}}");
  expect(twice.notes.overwritten).toMatchObject([{ name: "a", range: { line: 3 } }]);
  expect((await run("resources: [{name: a, base: {kind: A}}, {name: a}]")).notes.overwritten).toEqual([]);
});

test("appending finds no duplicate among an earlier step's floats", async () => {
  const patches = "[{fromFieldPath: spec.tags, toFieldPath: tags, policy: {toFieldPath: AppendArray}}]";
  const { response } = await run(
    `resources: [{name: a, patches: ${patches}}, {name: b, base: {kind: A, tags: [1]}, patches: ${patches}}]`,
    {},
    { desired: { resources: { a: { resource: { kind: "A", tags: [1] } } } } },
  );
  expect(response.desired.resources).toMatchObject({
    a: { resource: { tags: [1, 1] } },
    b: { resource: { tags: [1] } },
  });
});

test.each([
  ["{fromFieldPath: spec.none, toFieldPath: list, policy: {toFieldPath: AppendArray}}", { list: null }],
  ["{fromFieldPath: spec.size, toFieldPath: 'nothing[*]'}", { nothing: null }],
  ["{fromFieldPath: spec.size, toFieldPath: __proto__.a}", JSON.parse('{"__proto__": {"a": 2}}')],
])("writes %s", async (patch, written) => {
  const base = { kind: "A", list: [], nothing: null };
  const { response } = await run(`resources: [{name: a, base: ${JSON.stringify(base)}, patches: [${patch}]}]`);
  expect(Object.entries(response.desired.resources.a.resource)).toEqual(Object.entries({ ...base, ...written }));
});

test.each([
  [{ status: {} }, true],
  [{}, false],
  [{ status: { conditions: [{ type: "Other", status: true }] } }, false],
])("an absent condition is Unknown in %j: %s", async (resource, ready) => {
  const check = "{type: MatchCondition, matchCondition: {type: Ready, status: Unknown}}";
  const { notes } = await run(`resources: [{name: a, base: {kind: A}, readinessChecks: [${check}]}]`, {
    a: { resource },
  });
  expect(notes.readiness[0].ready).toBe(ready);
});

test("MatchCondition without a condition crashes once the resource is observed", async () => {
  const input = "resources: [{name: a, base: {kind: A}, readinessChecks: [{type: MatchCondition}]}]";
  expect((await run(input)).error).toBeUndefined();
  expect((await run(input, { a: { resource: {} } })).error).toMatch(/^rpc error/);
});

test("the Secret's optional patches forgive any fault, and its Combine patches none", async () => {
  const withPatch = (patch) =>
    run(
      `resources: [{name: a, base: {kind: A}, connectionDetails: [{name: k, type: FromValue, value: x}]}]
writeConnectionSecretToRef: {name: s, patches: [${patch}]}`,
      { a: { resource: {} } },
    );
  const { response } = await withPatch("{fromFieldPath: spec.size.a, toFieldPath: name}");
  expect(response.desired.resources["demo-connection-secret"].resource).toMatchObject({
    metadata: { name: "s" },
    data: { k: "eA==" },
  });
  expect(
    (await withPatch("{type: CombineFromComposite, combine: {variables: [{fromFieldPath: a}]}}")).messages,
  ).toEqual([
    "cannot compose connection secret: cannot generate connection secret reference: cannot apply connection secret patches: cannot apply patch type CombineFromComposite at index 0: a: no such field",
  ]);
});
