import { createHash } from "node:crypto";
import { fromBinary, toBinary, toJson } from "@bufbuild/protobuf";
import fc from "fast-check";
import { expect, test } from "vitest";
import { encodeRequest, requestSize, responseSize, tagOf } from "./encoding.ts";
import { RECURSION_LIMIT, requestFromJson, requestToJson, responseFromJson, responseToJson } from "./json.ts";
import { RunFunctionRequestSchema, RunFunctionResponseSchema } from "./messages.ts";

const text = fc.oneof(fc.string({ unit: "grapheme", maxLength: 4 }), fc.constantFrom("9", "10", "constructor"));
const map = (value) => fc.dictionary(text, value, { maxKeys: 3, noNullPrototype: true });
const some = (fields) => fc.record(fields, { requiredKeys: [], noNullPrototype: true });
const struct = map(fc.jsonValue({ maxDepth: 2 }));
const bytes = map(fc.base64String());
const resource = some({ resource: struct, connectionDetails: bytes, ready: fc.nat(2) });
const state = some({ composite: resource, resources: map(resource) });
const found = map(some({ items: fc.array(resource, { maxLength: 2 }) }));
const type = { apiVersion: text, kind: text };
const selectors = map(
  fc.oneof(
    some({ ...type, namespace: text, matchName: text }),
    some({ ...type, matchLabels: some({ labels: map(text) }) }),
  ),
);
const requests = some({
  meta: some({ tag: text, capabilities: fc.array(fc.nat(5)) }),
  observed: state,
  desired: state,
  input: struct,
  context: struct,
  extraResources: found,
  requiredResources: found,
  credentials: map(some({ credentialData: some({ data: bytes }) })),
  requiredSchemas: map(some({ openapiV3: struct })),
}).map(requestFromJson);
const responses = some({
  meta: some({ tag: text, ttl: fc.constantFrom("0s", "60s", "1.5s") }),
  desired: state,
  context: struct,
  output: struct,
  results: fc.array(some({ severity: fc.nat(3), message: text, reason: text, target: fc.nat(2) })),
  conditions: fc.array(some({ type: text, status: fc.nat(3), message: text, reason: text, target: fc.nat(2) })),
  requirements: some({ resources: selectors, extraResources: selectors, schemas: map(some(type)) }),
}).map(responseFromJson);

test("a request's bytes and JSON agree with the protobuf library's", () => {
  const agrees = fc.property(requests, (request) => {
    expect(fromBinary(RunFunctionRequestSchema, encodeRequest(request))).toEqual(request);
    expect(requestSize(request)).toBe(toBinary(RunFunctionRequestSchema, request).length);
    expect(requestToJson(request)).toEqual(toJson(RunFunctionRequestSchema, request));
  });
  fc.assert(agrees, { seed: 1, numRuns: 60 });
});

test("a response's size and JSON agree with the protobuf library's", () => {
  const agrees = fc.property(responses, (response) => {
    expect(responseSize(response)).toBe(toBinary(RunFunctionResponseSchema, response).length);
    expect(responseToJson(response)).toEqual(toJson(RunFunctionResponseSchema, response));
  });
  fc.assert(agrees, { seed: 1, numRuns: 60 });
});

test("the tag hashes keys in byte order, and leaves meta out", () => {
  const request = requestFromJson({ meta: { tag: "old" }, input: { 9: true, 10: null } });
  const wire = Buffer.from("2213" + "0a080a02313012020800" + "0a070a013912022001", "hex");
  expect(tagOf(request)).toBe(createHash("sha256").update(wire).digest("hex"));
});

test("200 levels survive the round trips", () => {
  let input = {};
  for (let level = 0; level < 200; level++) input = { a: input };
  const wire = encodeRequest(requestFromJson({ input }));
  expect(fromBinary(RunFunctionRequestSchema, wire, { recursionLimit: RECURSION_LIMIT }).input).toEqual(input);
});

test("passes share the JSON of what they share", () => {
  const first = requestFromJson({ observed: { composite: { resource: { kind: "XApp" } } } });
  expect(requestToJson({ ...first, context: {} }).observed).toBe(requestToJson(first).observed);
  expect(requestToJson(first).observed.composite.resource).toBe(first.observed.composite.resource);
});
