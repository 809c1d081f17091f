import { expect, test } from "vitest";
import { pipeline } from "../../../test/findings.ts";
import { traceOf } from "../../../test/scenarios.ts";
import { INPUT_LINE, stepOf } from "../../../test/steps/call.ts";

const having = (...conditions) => ({ resource: { status: { conditions } } });
const FAILING = { type: "Synced", status: "False", reason: "ReconcileError", message: "create failed: quota" };
const READY = { type: "Ready", status: "True", reason: "Available" };
const observed = { resources: { "db-a": having(FAILING, READY), "db-b": having(READY), cache: having() } };
const SUCCESS = { type: "StatusTransformationSuccess", status: "STATUS_CONDITION_TRUE", reason: "Available" };

const hook = (matcher, condition = {}, more = {}) => ({
  matchers: [{ resources: [{ name: "db" }], ...matcher }],
  setConditions: [{ condition: { type: "DatabaseReady", status: "False", reason: "Failed", ...condition }, ...more }],
});
const ON_ERROR = { resources: [{ name: "db-a" }], conditions: [{ type: "Synced", message: "failed: (?P<Error>.+)" }] };

async function call(hooks, request = { observed }) {
  const input = typeof hooks === "string" ? hooks : `statusConditionHooks: ${JSON.stringify(hooks)}`;
  return (await stepOf("function-status-transformer", input)).call(request);
}
const matches = async (matcher, request) => (await call([hook(matcher)], request)).conditions.length === 2;

test.each([
  [undefined, false, true],
  ["AllResourcesMatchAnyCondition", true, true],
  ["AnyResourceMatchesAllConditions", true, true],
  ["AnyResourceMatchesAnyCondition", true, true],
])("%s, where one of two resources fails and both are ready", async (type, both, ready) => {
  const [synced, isReady] = [
    { type: "Synced", status: "False" },
    { type: "Ready", reason: "Available" },
  ];
  expect(await matches({ type, conditions: [synced, isReady] })).toBe(both);
  expect(await matches({ type, conditions: [isReady] })).toBe(ready);
  expect(await matches({ type, conditions: [synced] })).toBe(type?.startsWith("Any") ?? false);
  expect(await matches({ type, conditions: [synced, { type: "Ready", status: "False" }] })).toBe(
    type === "AnyResourceMatchesAnyCondition",
  );
});

test("an absent condition is Unknown, but an absent resource matches nothing", async () => {
  const conditions = [{ type: "Ready", status: "Unknown", reason: "", message: "" }];
  expect(await matches({ resources: [{ name: "cache" }], conditions })).toBe(true);
  expect(await matches({ resources: [{ name: "queue" }], conditions })).toBe(false);
  expect(await matches({ conditions: [] })).toBe(false);
});

test("the XR and extra resources count only when asked for", async () => {
  const object = { ...having(READY).resource, apiVersion: "apps/v1", kind: "Deployment", metadata: { name: "web" } };
  const request = {
    observed: { composite: having(READY) },
    context: { "apiextensions.crossplane.io/extra-resources": { apps: [object] } },
  };
  const matcher = { resources: [{ name: "^extra-resource.apps.apps.Deployment..web$" }], conditions: [READY] };
  expect(await matches(matcher, request)).toBe(false);
  expect(await matches({ ...matcher, includeExtraResources: true }, request)).toBe(true);
  expect(await matches({ ...matcher, includeCompositeAsResource: true }, request)).toBe(true);
});

test("captured groups fill the messages of conditions and events", async () => {
  const createEvents = [{ event: { type: "Warning", reason: "Quota", message: "{{ .Error | len }}" } }];
  const { conditions, results, notes } = await call([
    { ...hook(ON_ERROR, { message: "Cannot: {{ .Error }}" }, { target: "CompositeAndClaim" }), createEvents },
  ]);
  expect(conditions).toMatchObject([{ message: "Cannot: quota", target: "TARGET_COMPOSITE_AND_CLAIM" }, SUCCESS]);
  expect(results).toEqual([
    { severity: "SEVERITY_WARNING", reason: "Quota", message: "5", target: "TARGET_COMPOSITE" },
  ]);
  expect(notes.ignored).toEqual([]);
});

test("the first hook to set a type wins, unless a later one forces it", async () => {
  const hooks = [{}, {}, { force: true }].map((more, index) => hook(ON_ERROR, { reason: `R${index}` }, more));
  expect((await call(hooks)).conditions.map(({ reason }) => reason)).toEqual(["R0", "R2", "Available"]);
});

test.each([
  [{ conditions: [READY] }, "{{ .Error }}", "{{ .Error }}", "printed with its braces"],
  [ON_ERROR, "{{ .error }}", "<no value>", "captured only Error"],
])("a message that lacks its group is noted", async (matcher, message, printed, note) => {
  const { conditions, notes } = await call([hook(matcher, { message })]);
  expect([conditions[0].message, notes.ignored[0].message]).toEqual([printed, expect.stringContaining(note)]);
});

test.each([
  [
    hook({ resources: [{ name: "(" }] }),
    "MatchFailure",
    "cannot match resources, statusConditionHookIndex: 0, matchConditionIndex: 0: cannot compile resource key regex, resourcesIndex: 0: error parsing regexp: missing closing ): `(`",
  ],
  [
    hook(ON_ERROR, { message: "{{ .Error | upper }}" }),
    "SetConditionFailure",
    'cannot set condition, statusConditionHookIndex: 0, setConditionIndex: 0: cannot parse template: template: :1: function "upper" not defined',
  ],
  [
    { matchers: [ON_ERROR], createEvents: [{ event: { type: "Error" } }] },
    "SetConditionFailure",
    "cannot create event, statusConditionHookIndex: 0, createEventIndex: 0: invalid type Error, must be one of [Normal, Warning]",
  ],
])("a mistake is a False condition, and later hooks still run", async (bad, reason, message) => {
  const { conditions, results } = await call([bad, hook(ON_ERROR)]);
  expect(results).toBeUndefined();
  expect(conditions).toMatchObject([
    { ...SUCCESS, status: "STATUS_CONDITION_FALSE", reason, message },
    { reason: "Failed" },
  ]);
});

test("an unknown field is noted on its line", async () => {
  const { conditions, notes } = await call("statusConditionHooks:\n- matchers: []\n  setCondition: []");
  expect(conditions).toMatchObject([{ reason: "InputFailure" }]);
  expect(notes.ignored).toMatchObject([{ range: { line: INPUT_LINE + 2 } }]);
});

test("a pipeline runs it by its input alone, and the XR gets the condition", async () => {
  const statusConditionHooks = [hook({ includeCompositeAsResource: true, conditions: [{ type: "Absent" }] })];
  const input = { apiVersion: "function-status-transformer.fn.crossplane.io/v1beta1", statusConditionHooks };
  const { reconciles } = await traceOf(pipeline([{ step: "status", functionRef: { name: "fn" }, input }]));
  expect(reconciles[0].composite.status.conditions).toContainEqual(
    expect.objectContaining({ type: "DatabaseReady", status: "False" }),
  );
});
