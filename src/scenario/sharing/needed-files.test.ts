import { expect, it } from "vitest";
import { patchScenario, XR } from "../../../e2e/editing.ts";
import { neededPaths } from "./needed-files.ts";

it("gives a broken example its Composition and code, and nothing of the other examples", () => {
  const composition = patchScenario()["composition.yaml"];
  const files = new Map([
    ["apis/app/composition.yaml", composition],
    ["apis/db/composition.yaml", composition.replace("kind: App", "kind: Db").replace("name: app", "name: db")],
    ["examples/app/a.yaml", XR],
    ["examples/app/scenario.yaml", "until: soon\n"],
    ["examples/db/b.yaml", XR.replace("App", "Db")],
    ["functions/render/main.gotmpl", ""],
    [".env", "TOKEN=1"],
  ]);
  expect(neededPaths(files, "examples/app/a.yaml")).toEqual([
    "apis/app/composition.yaml",
    "examples/app/a.yaml",
    "examples/app/scenario.yaml",
    "functions/render/main.gotmpl",
  ]);
});
