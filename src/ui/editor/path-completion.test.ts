import { expect, test } from "vitest";
import { completePath } from "./path-completion.ts";

const value = { spec: { size: 1, "a/b": 2 }, list: [{ name: "x" }], "my-key": { deep: true } };
const scope = new Map([
  ["input", value],
  ["req", value],
  ["", value],
  ["$", value],
]);

test.each([
  ["cue", "x: input.spec.", ['x: input.spec["a/b"]', "x: input.spec.size"]],
  ["cue", 'x: "\\(input.list[0].na', ['x: "\\(input.list[0].name']],
  ["cue", 'input."my-key".', ['input."my-key".deep']],
  ["cue", "input.list.", ["input.list[0]"]],
  ["hcl", "a = req.my-key.", ["a = req.my-key.deep"]],
  ["hcl", 'req["my-key"].d', ['req["my-key"].deep']],
  ["template", "{{ .spec.", ['{{ (index .spec "a/b")', "{{ .spec.size"]],
  ["template", "{{ $.", ["{{ $.list", '{{ (index $ "my-key")', "{{ $.spec"]],
  ["cue", "other.input.", []],
  ["cue", "input.constructor.", []],
  ["template", "{{ (first .list).", []],
])("%s: %s", (language, before, expected) => {
  expect(completePath(before, language, scope).map(({ start, text }) => before.slice(0, start) + text)).toEqual(
    expected,
  );
});
