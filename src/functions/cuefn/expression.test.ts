import { expect, test } from "vitest";
import { stepOf } from "../../../test/cuefn/step.ts";
import { languages } from "../../../test/languages.ts";
import { implementation } from "./index.ts";

const MODULE = `#Spec: size: *3 | int
#Port: int & >0
out: {
  input: spec: #Spec
  let xr = input.spec
  let twice = xr.size * 2
  _name: input.metadata.name
  requirements: a: {apiVersion: "v1", kind: "ConfigMap", matchName: "a"}
  resources: a: object: data: {n: twice, first: input.requiredResources.a[0]}
}`;

test.each([
  ["input.requiredResources", { value: { a: [] } }],
  ["strings.ToUpper(_name)", { value: "DEMO" }],
  ["twice + xr.size", { value: 9 }],
  ["null", { value: null }],
  ["#Port", { text: "int & >0" }],
  ["nothing", { error: 'reference "nothing" not found' }],
  ["1 +", { error: "expected operand, found 'EOF'" }],
])("%s, although the render fails", async (expression, expected) => {
  expect(await stepOf(MODULE).evaluate(expression)).toEqual(expected);
});

test("formats as cue fmt does, unless the text does not parse", async () => {
  expect(await implementation.format("a:{\nb:1\nlong:2}", languages)).toBe("a: {\n\tb:    1\n\tlong: 2\n}\n");
  expect(await implementation.format("a: {", languages)).toBeUndefined();
});
