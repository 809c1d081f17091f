import { expect, test } from "vitest";
import { derivedUid, hashedName, isValidName } from "./names.ts";

const UID = "0023000d-7c4f-5cd7-a4e7-3a45c5086774";

test("an XR's UID comes from its identity", () => {
  expect(derivedUid({ apiVersion: "example.org/v1", kind: "XApp", namespace: "default", name: "demo" })).toBe(UID);
});

test.each([
  ["demo-", "demo-"],
  ["demo", "demo-"],
  ["a".repeat(50), `${"a".repeat(50)}-`],
  ["a".repeat(60), `${"a".repeat(50)}-`],
  [`${"a".repeat(49)}-bbb`, `${"a".repeat(49)}--`],
])("the prefix %s becomes %s", (generateName, prefix) => {
  expect(hashedName(generateName, UID, "bucket")).toBe(`${prefix}7b50c92b9d97`);
});

test("only RBAC kinds may have colons in their names", () => {
  const role = { apiVersion: "rbac.authorization.k8s.io/v1", kind: "Role", namespace: "", name: "system:reader" };
  expect([isValidName(role), isValidName({ ...role, apiVersion: "example.org/v1" })]).toEqual([true, false]);
});
