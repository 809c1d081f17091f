import fc from "fast-check";
import { expect, test } from "vitest";
import { stepOf } from "../../../test/cuefn/step.ts";
import { payloadJson, payloadOf } from "./inputs.ts";

test("empty parts are left out, and keys are sorted below the top level", () => {
  const inputs = { xr: { spec: { crossplane: {} } }, environment: {}, required: {}, observed: { b: {}, a: {} } };
  expect(payloadJson(payloadOf(inputs, false))).toBe('{"metadata":{}}');
  expect(payloadJson(payloadOf({ ...inputs, xr: { spec: { 9: 1, 10: 2 } } }, true))).toBe(
    '{"spec":{"10":2,"9":1},"metadata":{},"observedResources":{"a":{},"b":{}}}',
  );
});

test("what the module saw is all of out.input, with defaults at any depth", async () => {
  const step = stepOf(`out: {
    input: {
      spec: {none: *null | int, deep: a: b: c: d: *1 | int}
      requiredResources: a: [...{tier: *"basic" | string, data?: [string]: _, _hidden: 1, #Definition: int}]
    }
    resources: {}
    status: input
  }`);
  const data = fc.dictionary(fc.constantFrom("a", "_b", "#c", "__proto__"), fc.oneof(fc.nat(), fc.array(fc.boolean())));
  const resource = fc.record({ tier: fc.string(), data }, { requiredKeys: [] });
  await fc.assert(
    fc.asyncProperty(fc.array(fc.record({ resource })), async (items) => {
      const { notes, response } = await step.call({ requiredResources: { a: { items }, b: { items } } });
      expect(notes.saw.value).toEqual(response.desired.composite.resource.status);
    }),
    { seed: 1, numRuns: 25 },
  );
});
