import { expect, test } from "vitest";
import { marshalJson, printValue } from "./go-value.ts";

test("%v sorts keys by bytes, and gives large and small floats an exponent", () => {
  expect(printValue({ 9: [999999, 1e6, 0.00001, 1000000n], 10: null })).toBe(
    "map[10:<nil> 9:[999999 1e+06 1e-05 1000000]]",
  );
});

test("JSON escapes HTML and replaces invalid bytes", () => {
  expect(marshalJson({ b: "<&\udcff\\ud800", a: [1e21, 2n] })).toBe(
    '{"a":[1e+21,2],"b":"\\u003c\\u0026\\ufffd\\\\ud800"}',
  );
});
