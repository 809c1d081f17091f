import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { open, passes, patchScenario, XR } from "./editing.ts";
import { details, example, show, showTab, status } from "./screen.ts";
import { openFiles, paste, share, sharedLink } from "./sharing.ts";

const configMap = (name) => `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ${name}, namespace: default}\n`;

test("one more pasted object leaves the others of a pasted scenario in the run", async ({ page }) => {
  await page.goto("./");
  await paste(page, [...Object.values(patchScenario("pasted")), configMap("first")].join("---\n"));
  await expect(passes(page)).toContainText("pasted");
  await paste(page, configMap("second"));
  const files = await openFiles(page);
  expect(Object.keys(files)).toEqual(["pasted.yaml"]);
  expect(files["pasted.yaml"]).toMatch(/name: first.*name: second/s);
  await expect(passes(page)).toContainText("pasted");
});

test("an XR that is pasted over an example is the one that runs", async ({ page }) => {
  const files = example("01-missing-configmap");
  await show(page, files);
  await paste(page, files["xr.yaml"].replace(/^ {2}name: .*/m, "  name: pasted-xr"));
  await showTab(page, "Result");
  await expect(details(page)).toContainText("pasted-xr");
});

test("a txtar archive with no Composition opens by itself", async ({ page }) => {
  await open(page, patchScenario());
  await paste(page, `-- lonely.yaml --\n${XR}`);
  await expect(page.getByRole("tablist", { name: "Files", exact: true }).getByRole("tab")).toHaveText(["lonely.yaml"]);
  await share(page);
  await sharedLink(page);
});

test("a log that ends within a pipeline claims no outcome", async ({ page }) => {
  await page.goto("./");
  await paste(page, readFileSync("test/inputs/inspector/ends-mid-pipeline.jsonl", "utf8"));
  await expect(status(page)).toContainText(/incomplete/i);
  await expect(page.getByRole("main")).not.toContainText(/deleted d|1 deleted/);
});
