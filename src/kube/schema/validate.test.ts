import { expect, test } from "vitest";
import { pruned, withDefaults } from "./defaults.ts";
import { undeclaredFields, validate } from "./validate.ts";

const around = (schema) => ({ type: "object", properties: { x: schema } });

test.each([
  [{ type: "integer" }, 1.5, 'x: Invalid value: "number": x in body must be of type integer: "number"'],
  [{ type: "string" }, null, 'x: Invalid value: "null": x in body must be of type string: "null"'],
  [{ type: "string", enum: ["a", "b"] }, "c", 'x: Unsupported value: "c": supported values: "a", "b"'],
  [{ type: "string", pattern: "^a+$" }, "b", `x: Invalid value: "b": x in body should match '^a+$'`],
  [{ type: "string", format: "date" }, "soon", 'x: Invalid value: "soon": x in body must be of type date: "soon"'],
  [{ type: "number", minimum: 1 }, 0, "x: Invalid value: 0: x in body should be greater than or equal to 1"],
  [{ type: "object", required: ["constructor"] }, {}, "x.constructor: Required value"],
  [{ type: "array", maxItems: 1 }, [1, 2], "x: Too many: 2: must have at most 1 items"],
  [{ type: "array", "x-kubernetes-list-type": "set" }, ["a", "a"], 'x[1]: Duplicate value: "a"'],
  [
    { oneOf: [{ required: ["a"] }, { required: ["b"] }] },
    {},
    'x: Invalid value: "": "x" must validate one and only one schema (oneOf)',
  ],
  [{ type: "string", nullable: true }, null, undefined],
  [{ "x-kubernetes-int-or-string": true }, "50%", undefined],
  [{ type: "string", pattern: "(?i)^A$" }, "a", undefined],
  [{ type: "number", multipleOf: 0.1 }, 0.3, undefined],
])("%j with %j", (schema, x, message) => {
  expect(validate({ x }, around(schema)).map((each) => each.message)).toEqual(message ? [message] : []);
});

test("a default fills a missing or null field, but makes no parent", () => {
  const inner = { type: "object", properties: { a: { default: 1 } } };
  expect(withDefaults({}, around(inner))).toEqual({});
  expect(withDefaults({}, around({ ...inner, default: {} }))).toEqual({ x: { a: 1 } });
  expect(withDefaults({ x: [{ a: null }, { a: 0 }] }, around({ items: inner }))).toEqual({ x: [{ a: 1 }, { a: 0 }] });
});

test("pruning drops undeclared fields and stray nulls, and shares what it keeps", () => {
  const open = { type: "object", "x-kubernetes-preserve-unknown-fields": true };
  const schema = { type: "object", properties: { open, name: { type: "string" } } };
  const object = { open: { a: null }, name: null, typo: 1 };
  expect(pruned(object, schema)).toEqual({ open: { a: null } });
  expect(pruned(object, schema).open).toBe(object.open);
  expect(undeclaredFields(object, schema)).toEqual([["typo"]]);
});
