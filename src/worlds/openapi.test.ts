import { expect, test } from "vitest";
import { openApiSchemas, schemaFetcher } from "./openapi.ts";

const type = { "x-kubernetes-group-version-kind": [{ group: "example.org", version: "v1", kind: "Bucket" }] };
const schemaWith = (fields, reader = schemaFetcher) =>
  reader([{ components: { schemas: { Bucket: { ...type, ...fields } } } }])({
    apiVersion: "example.org/v1",
    kind: "Bucket",
  });

test("empty keywords are left out, but not zero bounds, defaults, extensions or properties of those names", () => {
  const kept = { minItems: 0, default: {}, "x-flag": false };
  const empty = { description: "", nullable: false, uniqueItems: false, required: [], properties: {} };
  expect(schemaWith({ ...empty, properties: { required: {}, a: { ...kept, ...empty } } })).toEqual({
    ...type,
    properties: { required: {}, a: kept },
  });
});

test("a reference to nothing is an error, but only to Crossplane", () => {
  const broken = { properties: { a: { $ref: "#/components/schemas/Nope" } } };
  expect(schemaWith(broken, openApiSchemas)).toBeUndefined();
  expect(() => schemaWith(broken)).toThrow(
    'cannot flatten schema references: internal error: cannot resolve Ref "#/components/schemas/Nope": schema not found',
  );
});
