import { expect, test } from "vitest";
import { lastChangedBy } from "./authorship.ts";

const state = (spec) => ({ resources: spec ? { db: { resource: { spec } } } : {} });
const step = (name, before, after, conditions = []) => ({
  name,
  outcome: "stable",
  passes: [{ request: { desired: state(before) }, response: { desired: state(after), conditions } }],
});
const steps = [
  step("base", undefined, { size: 1, zone: "a" }, [{ type: "Sized" }]),
  step("resize", { size: 1, zone: "a" }, { size: 2, zone: "a" }),
  step("ready", { size: 2, zone: "a" }, { size: 2, zone: "a" }),
];

test("a field belongs to the last step that changed it, not the last that passed it on", () => {
  const applied = { spec: { size: 2, zone: "a", defaulted: true } };
  const authors = ["size", "zone", "defaulted"].map(
    (field) => lastChangedBy(steps, "db", applied, ["spec", field])?.name,
  );
  expect(authors).toEqual(["resize", "base", undefined]);
});

test("a value that someone else overwrote belongs to no step", () => {
  expect(lastChangedBy(steps, "db", { spec: { size: 9 } }, ["spec", "size"])).toBeUndefined();
});

test("a condition of the XR belongs to the step that returned it", () => {
  const xr = { status: { conditions: [{ type: "Ready" }, { type: "Sized" }] } };
  expect([0, 1].map((i) => lastChangedBy(steps, "", xr, ["status", "conditions", i, "type"])?.name)).toEqual([
    undefined,
    "base",
  ]);
});

test("a Secret's data belongs to the step that wrote its stringData", () => {
  const secret = { apiVersion: "v1", kind: "Secret", stringData: { city: "Łódź" } };
  const response = { desired: { resources: { login: { resource: secret } } } };
  const write = { name: "write", outcome: "stable", passes: [{ request: {}, response }] };
  const author = (city) => lastChangedBy([write], "login", { data: { city } }, ["data", "city"])?.name;
  expect([author("xYHDs2TFug=="), author("b3RoZXI=")]).toEqual(["write", undefined]);
});
