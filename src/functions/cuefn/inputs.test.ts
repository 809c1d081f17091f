import fc from "fast-check";
import { expect, test } from "vitest";
import { payloadJson, payloadOf, sharing } from "./inputs.ts";

test("empty parts are left out, and keys are sorted below the top level", () => {
  const inputs = { xr: { spec: { crossplane: {} } }, environment: {}, required: {}, observed: { b: {}, a: {} } };
  expect(payloadJson(payloadOf(inputs, false))).toBe('{"metadata":{}}');
  expect(payloadJson(payloadOf({ ...inputs, xr: { spec: { 9: 1, 10: 2 } } }, true))).toBe(
    '{"spec":{"10":2,"9":1},"metadata":{},"observedResources":{"a":{},"b":{}}}',
  );
});

test("sharing never changes a value, and gives the known one when they are equal", () => {
  const json = fc.json().map((text) => JSON.parse(text));
  fc.assert(
    fc.property(json, json, (value, other) => {
      expect(sharing({ value, other }, { value: other, other })).toEqual({ value, other });
      expect(sharing(structuredClone(value), value)).toBe(value);
    }),
    { seed: 1 },
  );
});
