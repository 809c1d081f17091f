import { expect, test } from "vitest";
import { call } from "../sdk/call.fixture.ts";
import { ENVIRONMENT_KEY } from "../sdk/context.ts";
import { implementation } from "./index.ts";

const found = (...configs) => ({
  "environment-config-0": { items: configs.map((config) => ({ resource: { metadata: { name: "c" }, ...config } })) },
});

test("configs beat the incoming environment, which beats the defaults", async () => {
  const { response } = await call(
    implementation,
    "spec: {defaultData: {a: d, b: d, c: {x: d, z: d}}, environmentConfigs: [{ref: {name: c}}]}",
    {
      context: { [ENVIRONMENT_KEY]: { b: "e", c: { z: "e" } } },
      requiredResources: found({ data: { c: { z: "c" } } }),
    },
  );
  expect(response.context[ENVIRONMENT_KEY]).toEqual({
    apiVersion: "internal.crossplane.io/v1alpha1",
    kind: "Environment",
    a: "d",
    b: "e",
    c: { x: "d", z: "c" },
  });
});

test("a selector that loses its labels asks for nothing, and the notes say why", async () => {
  const { response, notes } = await call(
    implementation,
    `spec:
      defaultData: {a: 1}
      environmentConfigs:
        - type: Selector
          selector: {matchLabels: [{key: a, valueFromFieldPath: spec.a, fromFieldPathPolicy: Optional}]}`,
  );
  expect(response).toEqual({ meta: { ttl: "60s" }, requirements: {} });
  expect(notes.reads).toMatchObject([{ name: "environment-config-0", range: { line: 4 } }]);
  expect(notes.reads[0].why).toContain("spec: no such field");
  expect(notes.ignored).toMatchObject([{ range: { line: 2 } }]);
});

test.each([
  ["{}", "ref"],
  ["{type: Selector}", "selector"],
  ["{type: Selector, selector: {matchLabels: [{key: a, type: Value}]}}", "value"],
  ["{type: Selector, selector: {matchLabels: [{key: a}]}}", "valueFromFieldPath"],
])("fails the call on %s, where upstream crashes", async (source, field) => {
  const { error, notes } = await call(implementation, `spec:\n  environmentConfigs:\n    - ${source}`);
  expect(error).toMatch(/^rpc error: code = Unavailable/);
  expect(notes.errors).toMatchObject([{ message: expect.stringContaining(`${field} is missing`), range: { line: 3 } }]);
});

test.each([
  ["{ref: {name: c}}", {}, 'cannot get data from environment config "c": data: no such field'],
  ["{ref: {name: c}}", { data: [] }, "cannot unmarshal array into Go value of type map[string]interface {}"],
  ["{ref: {name: c}, toFieldPath: a..b}", {}, 'cannot get data from environment config c into path "a..b"'],
  ["{type: Selector, selector: {mode: All}}", {}, 'by selector: unknown selector mode "All"'],
  ["{type: Selector, selector: {mode: Multiple, minMatch: 2}}", {}, "expected at least 2 required resources, got 1"],
])("is fatal for %s and %j", async (source, config, message) => {
  const input = `spec: {environmentConfigs: [${source}]}`;
  const { messages } = await call(implementation, input, { requiredResources: found(config) });
  expect(messages).toEqual([expect.stringContaining(message)]);
});
