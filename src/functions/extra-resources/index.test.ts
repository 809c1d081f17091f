import { expect, test } from "vitest";
import { call } from "../sdk/call.fixture.ts";
import { implementation } from "./index.ts";

test("replaces the context key, leaving out an optional reference but not an empty selection", async () => {
  const { response } = await call(
    implementation,
    `spec:
      context: {key: out}
      policy: {resolution: Optional}
      extraResources:
        - {into: one, apiVersion: v1, kind: Secret, namespace: ns, ref: {name: a}}
        - {into: many, type: Selector, selector: {matchLabels: [{key: a, type: Value, value: b}]}}`,
    { context: { out: { old: 1 } }, requiredResources: { one: {}, many: {} } },
  );
  expect(response.context).toEqual({ out: { many: [] } });
  expect(response.requirements.resources).toEqual({
    one: { apiVersion: "v1", kind: "Secret", namespace: "ns", matchName: "a" },
    many: { matchLabels: { labels: { a: "b" } } },
  });
});

test("a dropped selector is fatal only once something else is delivered", async () => {
  const input = "spec:\n  extraResources:\n    - {into: all, type: Selector, selector: {}}";
  const first = await call(implementation, input);
  expect(first.messages).toEqual([]);
  expect(first.notes).toMatchObject({
    requirements: [],
    reads: [{ name: "all", why: expect.stringMatching(/no labels/) }],
  });
  const second = await call(implementation, input, { requiredResources: { other: {} } });
  expect(second.messages).toEqual(['verifying and sorting extra resources: cannot find expected extra resource "all"']);
  expect(second.notes.errors[0].range.line).toBe(3);
});

test.each([
  ["{type: Value}", "Value cannot be nil for type 'Value'"],
  ["{}", "ValueFromFieldPath cannot be nil for type 'FromCompositeFieldPath'"],
  ["{valueFromFieldPath: size}", 'cannot get value from field path "size": size: not a string'],
])("cannot build the label %s", async (matcher, cause) => {
  const input = `spec: {extraResources: [{into: a, type: Selector, selector: {matchLabels: [${matcher}]}}]}`;
  const { messages } = await call(implementation, input, { observed: { composite: { resource: { size: 1 } } } });
  expect(messages).toEqual([`could not build extra resource requirements: ${cause}`]);
});

test("a key may be __proto__, and a repeated key is noted", async () => {
  const entry = "{into: __proto__, ref: {name: a}}";
  const { response, notes } = await call(implementation, `spec: {extraResources: [${entry}, ${entry}]}`);
  expect(Object.keys(response.requirements.resources)).toEqual(["__proto__"]);
  expect(notes.ignored).toHaveLength(1);
});

test("a resolution of the wrong type names the Go type behind upstream's alias", async () => {
  const { messages } = await call(implementation, "spec: {policy: {resolution: 1}}");
  expect(messages).toEqual([expect.stringMatching(/JSON number into Go value of type common\.ResolutionPolicy$/)]);
});
