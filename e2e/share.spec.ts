import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { strFromU8, unzipSync } from "fflate";
import { decodeLink } from "../src/scenario/sharing/link.ts";
import { filesFromTxtar } from "../src/scenario/txtar.ts";
import { expectAccessible, open, passes, patchScenario, renameResource } from "./editing.ts";

const SECRET =
  "apiVersion: v1\nkind: Secret\nmetadata: {name: db, namespace: default}\nstringData: {password: hunter2}\n";

async function sharedLink(page) {
  const field = page.getByRole("textbox", { name: "Link" });
  await expect(field).toHaveValue(/#v1/);
  return field.inputValue();
}

async function downloaded(page, label) {
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: label }).click();
  return readFileSync(await (await download).path());
}

test("a link shows the same trace and selection in a fresh browser", async ({ page, browser }) => {
  await open(page, { ...patchScenario(), "notes.txt": "not read by the run" });
  await renameResource(page, "shared");
  await page.getByRole("radio", { name: "Render" }).click();
  await expect(page.getByRole("radio", { name: "Render" })).toBeChecked();
  await passes(page)
    .getByRole("button", { name: /shared/ })
    .first()
    .click();
  await page.getByRole("tab", { name: "Response" }).click();
  await page.getByRole("button", { name: "Share", exact: true }).click();
  await expect(page.getByRole("dialog")).not.toContainText("notes.txt");
  const link = await sharedLink(page);
  const trace = await downloaded(page, "Download trace");

  const other = await (await browser.newContext()).newPage();
  await other.goto(link);
  await expect(passes(other).locator("[aria-current=true]")).toContainText("shared");
  await expect(other.getByRole("tab", { name: "Response" })).toHaveAttribute("aria-selected", "true");
  await other.getByRole("button", { name: "Share", exact: true }).click();
  expect(JSON.parse(await downloaded(other, "Download trace"))).toEqual(JSON.parse(trace));
  expect(JSON.parse(trace).world).toBe("render");
  await other.context().close();
});

test("secret values are redacted and listed, unless the user opts out", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(page, { ...patchScenario(), "required-resources.yaml": SECRET });
  await page.getByRole("button", { name: "Share", exact: true }).click();
  const secretInLink = async () => (await decodeLink(await sharedLink(page))).files.get("required-resources.yaml");
  expect(await secretInLink()).not.toContain("hunter2");
  await expect(page.getByRole("dialog").getByRole("listitem")).toContainText("required-resources.yaml:4");
  await expectAccessible(page, "[role=dialog]");

  await page.getByRole("button", { name: "Copy as issue" }).click();
  const issue = await page.evaluate(() => navigator.clipboard.readText());
  expect(issue).toContain(await sharedLink(page));
  expect(issue).toContain("composition.yaml");
  expect(issue).not.toContain("hunter2");

  await page.getByRole("checkbox", { name: "Redact secret values" }).uncheck();
  expect(await secretInLink()).toBe(SECRET);
});

test("a long link gets a warning", async ({ page }) => {
  const files = patchScenario();
  const noise = Array.from({ length: 1000 }, (_, i) => `# ${Math.sin(i + 1)}\n`).join("");
  await open(page, { ...files, "xr.yaml": files["xr.yaml"] + noise });
  await page.getByRole("button", { name: "Share", exact: true }).click();
  await expect(page.getByRole("dialog")).toContainText("too long for");
});

test("the files download as txtar, as a ZIP with its command, and as a test", async ({ page }) => {
  await open(page, patchScenario());
  await page.getByRole("button", { name: "Share", exact: true }).click();
  expect(Object.fromEntries(filesFromTxtar(String(await downloaded(page, "Download txtar"))))).toEqual(patchScenario());
  const entry = (zip, pattern) => strFromU8(Object.entries(unzipSync(zip)).find(([path]) => pattern.test(path))[1]);
  expect(entry(await downloaded(page, "Download ZIP"), /README/)).toContain("crossplane render");
  expect(entry(await downloaded(page, "Save as test"), /expected\//)).toContain("composition-resource-name: bucket");
});
