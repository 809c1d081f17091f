import { expect, test } from "vitest";
import { codePath } from "./code-path.ts";

test.each([
  ["cue", "input", ["requiredResources", "cfg", 0, "data"], "input.requiredResources.cfg[0].data"],
  ["cue", "input", ["labels", "a-b", "_c"], 'input.labels["a-b"]["_c"]'],
  ["hcl", "req", ["resource", "my-vpc", "a.b/c"], 'req.resource.my-vpc["a.b/c"]'],
  ["hcl", "req", ["%{x}"], 'req["%%{x}"]'],
  ["template", "", ["observed", "composite"], ".observed.composite"],
  ["template", "", ["observed", "resources", "my-db", "items", 0], '(index .observed.resources "my-db" "items" 0)'],
  ["template", "", ["a-b"], '(index . "a-b")'],
])("%s spells %s %j as %s", (language, root, path, spelled) => {
  expect(codePath(language, root, path)).toBe(spelled);
});
