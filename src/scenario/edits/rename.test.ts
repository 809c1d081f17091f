import { expect, it } from "vitest";
import { filesOf } from "../../../test/scenario-samples.ts";
import { renameFile } from "./rename.ts";

it("keeps `use`, `mounts` and an XR's own settings with the file", () => {
  const files = filesOf({
    "a/one.yaml": "xr",
    "a/one.scenario.yaml": "use: {required: objects.yaml}\n",
    "scenario.yaml":
      "# mine\nuse:\n  xr: ./a/one.yaml\n  required: [a/objects.yaml, a/one.yaml]\nmounts: {/x: a/one.yaml}\n",
  });
  expect(Object.fromEntries(renameFile(files, "a/one.yaml", "b/two.yaml"))).toEqual({
    "b/two.yaml": "xr",
    "b/two.scenario.yaml": 'use: {required: "../a/objects.yaml"}\n',
    "scenario.yaml":
      "# mine\nuse:\n  xr: b/two.yaml\n  required: [a/objects.yaml, b/two.yaml]\nmounts: {/x: b/two.yaml}\n",
  });
});
