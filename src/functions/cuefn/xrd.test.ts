import { expect, test } from "vitest";
import { stepOf } from "../../../test/cuefn/step.ts";

const API = '#API: {group: "example.org", version: "v1", kind: "App", plural: "apps"}\n';
const specOf = async (code) =>
  (await stepOf(code).xrd())?.spec.versions[0].schema.openAPIV3Schema.properties.spec.properties;

test.each([
  ["no #API", "#Spec: a: int"],
  ["no #Spec", API],
  ["no plural", '#API: {group: "example.org", version: "v1", kind: "App"}\n#Spec: a: int'],
  ["a disjunction of types", `${API}#Spec: a: int | string`],
  ["recursion", `${API}#Node: next?: #Node\n#Spec: a: #Node`],
  ["a field of any type", `${API}#Spec: a: _`],
  ["a minimum length on an open list", `import "list"\n${API}#Spec: a: [...int] & list.MinItems(1)`],
  ["a syntax error", `${API}#Spec: {`],
])("there is no XRD with %s", async (_, code) => {
  expect(await stepOf(code).xrd()).toBeUndefined();
});

test("a required field gets an empty default only if it needs no input", async () => {
  const spec = await specOf(`${API}#Spec: {free: inner: n: *1 | int, needy: n: int, optional?: [...int]}`);
  expect([spec.free.default, spec.free.properties.inner.default]).toEqual([{}, {}]);
  expect([spec.needy.default, spec.optional.default]).toEqual([undefined, undefined]);
});

test("names, scope and columns come from #API", async () => {
  const more =
    '#API: {scope: "Cluster", shortNames: ["a"], printerColumns: [{name: "N", type: "string", jsonPath: ".n"}]}';
  expect((await stepOf(`${API}${more}\n#Spec: {}`).xrd()).spec).toMatchObject({
    scope: "Cluster",
    names: { kind: "App", plural: "apps", shortNames: ["a"] },
    versions: [{ additionalPrinterColumns: [{ name: "N", type: "string", jsonPath: ".n" }] }],
  });
});

test("the XRD is generated again only when something that the definitions use changes", async () => {
  const module = (limit, transform) => `${API}_limit: ${limit}\n#Spec: n: int & <=_limit\nout: x: ${transform}`;
  const first = await stepOf(module(5, 1)).xrd();
  expect(first).toBeDefined();
  expect(await stepOf(module(5, 2)).xrd()).toBe(first);
  expect((await specOf(module(6, 2))).n.maximum).toBe(6);
});
