import { expect, test } from "vitest";
import { INPUT_LINE, stepOf } from "../../../test/steps/call.ts";

const READY = { ready: "READY_TRUE" };
const call = async (input, request) => (await stepOf("function-sequencer", input)).call(request);
const waiting = { desired: { composite: {}, resources: { "net-a": READY, "net-b": {}, app: {} } } };

test("a held resource names each one that it waits for", async () => {
  const { desired, messages, notes } = await call("rules:\n- sequence:\n  - net-.*\n  - app", waiting);
  expect(Object.keys(desired.resources)).toEqual(["net-a", "net-b"]);
  expect(messages).toEqual([
    'Delaying creation of resource(s) matching "app" because "net-.*" is not fully ready (1 of 2)',
  ]);
  const waitsFor = [{ text: "net-b", range: { line: INPUT_LINE + 2 }, resource: { name: "net-b" } }];
  expect(notes.withheld).toMatchObject([{ cause: "sequence", name: "app", range: { line: INPUT_LINE + 3 }, waitsFor }]);
});

test("a later rule sees what an earlier one removed", async () => {
  const { messages } = await call("rules: [{sequence: [net-b, net-a]}, {sequence: [net-a, app]}]", waiting);
  expect(messages[1]).toBe('Delaying creation of resource(s) matching "app" because "net-a" does not exist yet');
});

test("anchors are added without a group", async () => {
  const { desired } = await call("rules: [{sequence: [absent, 'ap|-b']}]", waiting);
  expect(Object.keys(desired.resources)).toEqual(["net-a"]);
});

test("resetCompositeReadiness needs a desired XR", async () => {
  const input = "resetCompositeReadiness: true\nrules: [{sequence: [net-b, app]}]";
  expect((await call(input, waiting)).desired.composite.ready).toBe("READY_FALSE");
  expect((await call(input, { desired: { resources: waiting.desired.resources } })).error).toContain("Unavailable");
});

test("a bad entry is fatal, or fails the call while Usages are made", async () => {
  const input = "rules: [{sequence: ['(a', app]}]";
  const message = "cannot compile regex (a: error parsing regexp: missing closing ): `^(a$`";
  expect((await call(input, waiting)).messages).toEqual([message]);
  const { error } = await call(`${input}\nenableDeletionSequencing: true`, waiting);
  expect(error).toBe(`rpc error: code = Unknown desc = ${message}`);
});

test.each([
  ["cacheTTL: soon", 'cannot set cacheTTL: time: invalid duration "soon"'],
  [
    "rules: [{sequence: [a, b], createOnly: true, deleteOnly: true}]",
    "rule for sequence [a b] cannot have both deleteOnly and createOnly set to true",
  ],
])("%s is fatal", async (input, message) => {
  expect((await call(input, waiting)).messages).toEqual([message]);
});

test.each([
  ["size(context)", "CEL condition must return bool, got int"],
  ["observed.composite.resource.spec.size", "CEL condition result is not bool"],
  ["observed.composite.resource.spec.big", "cannot evaluate CEL condition: no such key: big"],
])("the condition %s is fatal", async (condition, cause) => {
  const { messages } = await call(`rules: [{sequence: [a, b], condition: '${condition}'}]`, waiting);
  expect(messages).toEqual([`cannot evaluate condition "${condition}" for sequence [a b]: ${cause}`]);
});

test("Usages outlive a false condition, and a long name is cut at one hyphen", async () => {
  const object = (name) => ({ resource: { apiVersion: "v1", kind: "Pod", metadata: { name } } });
  const resources = { a: object("first"), b: object("x".repeat(40)) };
  const input = "enableDeletionSequencing: true\nrules: [{sequence: [a, b], condition: 'false'}]";
  const { desired } = await call(input, { observed: { resources }, desired: { resources } });
  const name = expect.stringMatching(/^pod-x{40}-[0-9a-f]{6}-dependency$/);
  expect(desired.resources["b-a-usage"]).toMatchObject({
    ...READY,
    resource: { kind: "ClusterUsage", metadata: { name } },
  });
});
