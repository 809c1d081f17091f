import { describe, expect, test } from "vitest";
import { fileLine, named, renderInline, special } from "../../../test/steps/template.ts";

const XR = "apiVersion: example.org/v1\nkind: App\n";
const UNMARSHAL = "cannot unmarshal value from JSON: json: cannot unmarshal";
const lookup = (fields) => special("ExtraResources", `requirements:\n  cfg:\n    kind: Map\n    ${fields}`);

test.each([
  [special("ClaimConditions", ""), 1, "cannot get Conditions from input: conditions: no such field"],
  [
    special("ClaimConditions", "conditions:\n- type: A\n  status: True"),
    5,
    `cannot get Conditions from input: ${UNMARSHAL} bool into Go struct field TargetedCondition.Condition.status of type v1.ConditionStatus`,
  ],
  [
    special("ClaimConditions", "conditions:\n- type: A\n- type: Healthy"),
    5,
    "cannot set ClaimCondition type: Healthy is a reserved Crossplane Condition",
  ],
  [
    special("ClaimConditions", "conditions:\n- lastTransitionTime: {{ now | quote }}"),
    4,
    'cannot get Conditions from input: cannot unmarshal value from JSON: parsing time "2024-01-01 00:00:00 +0000 UTC" as "2006-01-02T15:04:05Z07:00": cannot parse " 00:00:00 +0000 UTC" as "T"',
  ],
  [
    special("Context", "data: [a]"),
    3,
    `cannot get Contexts from input: ${UNMARSHAL} array into Go value of type map[string]interface {}`,
  ],
  [
    lookup("matchLabels: {a: true}"),
    6,
    `cannot get extra resources requirements: ${UNMARSHAL} bool into Go struct field ExtraResourcesRequirement.matchLabels of type string`,
  ],
  [`${lookup("matchName: a")}\n---\n${lookup("matchName: b")}`, 11, 'duplicate extra resource key "cfg"'],
  [
    special("Other", ""),
    2,
    'invalid kind "Other" for apiVersion "meta.gotemplating.fn.crossplane.io/v1alpha1" - must be one of CompositeConnectionDetails, Context or ExtraResources',
  ],
  [
    `${XR}status: up`,
    3,
    `cannot get templated composite status: ${UNMARSHAL} string into Go value of type map[string]interface {}`,
  ],
  [
    `${named("a")}\n    gotemplating.fn.crossplane.io/ready: True`,
    5,
    `invalid annotations in resource '/, Kind=Bucket resource-name=a': .metadata.annotations accessor error: contains non-string value in the map under key "gotemplating.fn.crossplane.io/ready": true is of the type bool, expected string`,
  ],
])("%j is fatal at line %i", async (template, line, message) => {
  const { messages, notes, desired } = await renderInline(template);
  expect(messages).toEqual([message]);
  expect(notes.errors[0].range.line).toBe(fileLine(line));
  expect(desired).toEqual({});
});

test("an excerpt that is cut inside a character fails the call", async () => {
  const { error, notes } = await renderInline(`kind: A\n---\nkind: B\nx: a: b${"é".repeat(100)}`);
  expect(error).toMatch(/code = Internal .* invalid UTF-8$/);
  expect(notes.errors[0].range.line).toBe(fileLine(4));
});

describe("requirements", () => {
  test("with a namespace may be repeated, and stay out of the old field", async () => {
    const [first, second] = ["a", "b"].map((name) => lookup(`matchName: ${name}\n    namespace: web`));
    const { requirements } = await renderInline(`${first}\n---\n${second}`);
    expect(requirements).toEqual({ resources: { cfg: { kind: "Map", matchName: "b", namespace: "web" } } });
  });

  test("with neither name nor labels match everything", async () => {
    const all = { cfg: { kind: "Map", matchLabels: {} } };
    expect((await renderInline(lookup(""))).requirements).toEqual({ resources: all, extraResources: all });
  });
});

describe("Context documents", () => {
  const template = ["{x: 1}", "{z: 2}"].map((value) => special("Context", `data: {plan: ${value}}`)).join("\n---\n");

  test("accumulate over a context that has a key", async () => {
    expect((await renderInline(template, { context: { a: 0 } })).context).toEqual({ a: 0, plan: { x: 1, z: 2 } });
  });

  test("replace each other's keys over an empty one", async () => {
    expect((await renderInline(template, { context: {} })).context).toEqual({ plan: { z: 2 } });
  });
});

test.each([
  ["YWJjZA==", "YWJjZA=="],
  ["YWJjZA", "YWJj"],
  ["YWJjZA==more", "YWJjZA=="],
  ["YWJj.ZA==", "YWJj"],
  ["a.b", ""],
])("the connection detail %s is kept as far as it decodes", async (value, kept) => {
  const { desired, notes } = await renderInline(special("CompositeConnectionDetails", `data: {key: ${value}}`));
  expect(desired.composite.connectionDetails).toEqual({ key: kept });
  expect(notes.ignored).toHaveLength(value === kept ? 0 : 1);
});

test("one connection detail that is not a string discards the rest", async () => {
  const { desired } = await renderInline(special("CompositeConnectionDetails", "data: {a: YQ==, port: 5432}"));
  expect(desired.composite.connectionDetails).toBeUndefined();
});

test("an earlier step's readiness of the XR is cleared, and that of resources is kept", async () => {
  const ready = { resource: {}, ready: "READY_TRUE" };
  const { desired } = await renderInline("# nothing", { desired: { composite: ready, resources: { a: ready } } });
  expect(desired).toEqual({ composite: { resource: {} }, resources: { a: ready } });
});

test("the XR's TTL annotation wins, and gives 0 when it is no duration", async () => {
  const ttl = async (text) => {
    const resource = { metadata: { annotations: { "gotemplating.fn.crossplane.io/ttl": text } } };
    return (await renderInline("# nothing", { observed: { composite: { resource } } }, "ttl: 5m")).meta.ttl;
  };
  expect([await ttl("10s"), await ttl("soon")]).toEqual(["10s", "0s"]);
});

test("__proto__ is an ordinary name", async () => {
  const requirement = special("ExtraResources", "requirements: {__proto__: {matchLabels: {__proto__: a}}}");
  const { desired, requirements } = await renderInline(`${named("__proto__")}\n---\n${requirement}`);
  expect(Object.keys(desired.resources)).toEqual(["__proto__"]);
  expect(JSON.stringify(requirements.resources)).toBe('{"__proto__":{"matchLabels":{"labels":{"__proto__":"a"}}}}');
});
