import { strFromU8, unzipSync } from "fflate";
import { expect, it } from "vitest";
import { BASIC, filesOf, object, xrd } from "../../../test/scenario-samples.ts";
import { importFiles } from "../imports/import.ts";
import { loadScenario } from "../load.ts";
import { exportZip, testZip } from "./export.ts";

const files = filesOf({
  ...BASIC,
  "xr.yaml": object("AppClaim", "web"),
  "my xrd.yaml": xrd(),
  "scenario.yaml": "context: {k: it's}\n",
});

it("writes the command, and the files that render needs in place of a claim and missing Functions", async () => {
  const zip = unzipSync(await exportZip(files));
  expect(strFromU8(zip["README.md"]).replaceAll(" \\\n ", "")).toContain(
    `crossplane render .render/xr.yaml composition.yaml .render/functions.yaml --xrd 'my xrd.yaml' --context-values 'k="it'\\''s"'`,
  );
  expect(strFromU8(zip[".render/xr.yaml"])).toContain("\nkind: App\n");
  expect(strFromU8(zip[".render/functions.yaml"])).toContain("/function-auto-ready:");
});

it("can be imported again, with its golden file", async () => {
  const { files: back } = await importFiles([
    { path: "a.zip", bytes: await testZip(new Map(files).set("__proto__", "x"), "golden\n") },
  ]);
  expect([back.get("expected/render.yaml"), back.get("__proto__")]).toEqual(["golden\n", "x"]);
  expect(loadScenario(back).scenario.xrs[0].object).toEqual(loadScenario(files).scenario.xrs[0].object);
});
