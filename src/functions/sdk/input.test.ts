import { expect, test } from "vitest";
import * as z from "zod";
import { readYaml } from "../../kube/yaml/read.ts";
import { decodeInput } from "./input.ts";
import { goEnum, goInteger, goJson, goStruct, objectFields } from "./input-schema.ts";

const item = goStruct("v1beta1.Item", {
  mode: goEnum("v1beta1.Mode", ["A"]).describe("The mode."),
  count: goInteger("uint64"),
  on: z.boolean(),
});
const schema = goStruct("v1beta1.Input", {
  ...objectFields,
  items: z.array(item.describe("An item.")),
  names: z.record(z.string(), z.string()),
  data: goJson(),
});

function decode(yaml) {
  const [document] = readYaml("input.yaml", yaml);
  return { ...decodeInput(schema, { input: document.value }, document), original: document.value };
}

test("an unknown field gives upstream's message, and a note on its line", () => {
  const { error, notes } = decode("items:\n  - mode: A\n    Count: 1\n");
  expect(error).toBe(
    'cannot get Function input from *v1.RunFunctionRequest: cannot get function input *v1beta1.Input from *v1.RunFunctionRequest: cannot unmarshal JSON from *structpb.Struct into *v1beta1.Input: json: cannot unmarshal Go value of type v1beta1.Item: unknown name "Count"',
  );
  expect(notes.errors).toMatchObject([{ unknownField: "Count", range: { line: 3 } }]);
});

test.each([
  ["{z: 1, constructor: 1}", 'Go value of type v1beta1.Input: unknown name "constructor"'],
  ["metadata: {nmae: x}", 'Go value of type v1.ObjectMeta: unknown name "nmae"'],
  ["items: {}", "JSON object into Go value of type []v1beta1.Item"],
  ["items: [x]", "JSON string into Go value of type v1beta1.Item"],
  ["items: [{mode: true}]", "JSON boolean into Go value of type v1beta1.Mode"],
  ["names: []", "JSON array into Go value of type map[string]string"],
  ["names: {a: 1}", "JSON number into Go value of type string"],
  ["items: [{count: -1}]", 'uint64: cannot parse "-1" as unsigned integer: invalid syntax'],
  ["metadata: {generation: 1.5}", 'int64: cannot parse "1.5" as signed integer: invalid syntax'],
  ["metadata: {generation: 1e19}", "as signed integer: value out of range"],
])("refuses %s", (yaml, detail) => {
  expect(decode(yaml).error.slice(-detail.length)).toBe(detail);
});

test("a null field is absent, a null item is a zero value, and an enum takes any string", () => {
  expect(decode("{kind: null, items: [null, {mode: B, count: null}], names: {a: null}}").input).toEqual({
    items: [{}, { mode: "B" }],
    names: { a: "" },
  });
});

test("the user's data is kept as it is", () => {
  const { input, original } = decode("{data: {a: null}, names: {__proto__: x}}");
  expect(input.data).toBe(original.data);
  expect(Object.entries(input.names)).toEqual([["__proto__", "x"]]);
});

test("the editor gets descriptions and values", () => {
  expect(z.toJSONSchema(schema).properties.items.items).toMatchObject({
    additionalProperties: false,
    properties: { mode: { description: "The mode.", enum: ["A"] }, count: { type: "integer" } },
  });
});
