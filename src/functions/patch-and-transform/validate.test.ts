import { expect, test } from "vitest";
import { call } from "../sdk/call.fixture.ts";
import { implementation } from "./index.ts";

const resource = (fields) => `resources: [{name: a, ${fields}}]`;
const patch = (fields) => resource(`patches: [{${fields}}]`);
const transform = (fields) => patch(`fromFieldPath: a, transforms: [{${fields}}]`);
const combine = (fields) => patch(`type: CombineToComposite, toFieldPath: a, combine: {${fields}}`);

test.each([
  ["resources: []", "resources: Required value: resources or environment patches are required"],
  ["patchSets: [{}]", "input: name: Required value: name is required"],
  [
    "patchSets: [{name: a, patches: [{type: PatchSet}]}]",
    'input: patches[0].type: Invalid value: "PatchSet": patch type *v1beta1.PatchSetPatch',
  ],
  [patch("type: Copy"), 'resources[0].patches[0].type: Invalid value: "Copy": unknown patch type'],
  [patch(""), "fromFieldPath: Required value: fromFieldPath must be set for patch type FromCompositeFieldPath"],
  [patch("type: PatchSet"), "patchSetName: Required value: patchSetName must be set for patch type PatchSet"],
  [patch("type: PatchSet, patchSetName: b"), "cannot resolve PatchSets: cannot find PatchSet by name b"],
  [
    patch("fromFieldPath: a, policy: {toFieldPath: Merge}"),
    'policy.toFieldPathPolicy: Invalid value: "Merge": unknown toFieldPathPolicy',
  ],
  [patch("fromFieldPath: a, policy: {fromFieldPath: ''}"), 'policy.fromFieldPathPolicy: Invalid value: ""'],
  [patch("policy: {mergeOptions: {}}"), 'Go value of type v1beta1.PatchPolicy: unknown name "mergeOptions"'],
  [combine(""), "combine.strategy: Required value: a combine strategy must be provided"],
  [combine("strategy: string, string: {}, variables: [{}]"), "combine.variables[0].fromFieldPath: Required value"],
  [transform("type: map, map: {}"), "transforms[0].map.pairs: Required value: at least one pair"],
  [
    transform("type: map, map: [a]"),
    "MapTransform: json: cannot unmarshal array into Go value of type map[string]v1.JSON",
  ],
  [transform("type: math"), "transforms[0].math: Required value: given transform type math requires configuration"],
  [transform("type: math, math: {multiply: 2}"), "math.type: Required value: math transform type is required"],
  [
    transform("type: match, match: {patterns: [{type: regexp, regexp: (?=<)}]}"),
    'patterns[0].regexp: Invalid value: "(?=<)": invalid regexp',
  ],
  [
    transform("type: convert, convert: {toType: <a>}"),
    'convert.toType: Invalid value: "\\u003ca\\u003e": invalid type',
  ],
  [transform("type: string, string: {type: Replace, replace: {}}"), "string.replace.search: Required value"],
  [resource("connectionDetails: [{name: a}]"), "connectionDetails[0].type: Required value: connection detail type"],
  [resource("readinessChecks: [{type: MatchTrue}]"), "readinessChecks[0].fieldPath: Required value: cannot be empty"],
  [resource("readinessChecks: [{type: MatchCondition, matchCondition: {type: A}}]"), "matchCondition.status: Required"],
  [resource("base: {a: <}"), `resource "a": Object 'Kind' is missing in '{"a":"<"}'`],
  ["resources: [{name: a}]", 'composed resource "a" has no base template'],
])("refuses %s", async (input, message) => {
  expect((await call(implementation, input)).messages).toEqual([expect.stringContaining(message)]);
});

test("a fault in a patch set is placed in that set, though the message does not name it", async () => {
  const { notes } = await call(implementation, "patchSets:\n- name: a\n- name: b\n  patches:\n  - type: Copy");
  expect(notes.errors[0].range.line).toBe(5);
});
