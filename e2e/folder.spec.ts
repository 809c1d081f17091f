import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { code, expectAccessible, passes, patchScenario, setText, tab, XR } from "./editing.ts";
import { test } from "./served.ts";

const NOT_TEXT = Buffer.from([0, 0, 0, 1, 255]);
const save = (page) => page.getByRole("button", { name: "Save to disk" });
const alert = (page, hasText) => page.getByRole("alert").filter({ hasText });

/** Serves a folder, and makes the XR plum in the page. */
async function edited(page, serve) {
  const folder = await serve(patchScenario());
  await tab(page, "xr.yaml").click();
  await setText(page, XR.replace("teal", "plum"));
  await expect(save(page)).toBeEnabled();
  const xr = join(folder, "xr.yaml");
  return { folder, read: () => readFileSync(xr, "utf8"), write: (text) => writeFileSync(xr, text) };
}

test("the page follows saves on disk with the selection kept", async ({ page, serve }) => {
  const folder = await serve(patchScenario());
  await passes(page)
    .getByRole("button", { name: /bucket/ })
    .first()
    .click();
  writeFileSync(join(folder, "composition.yaml"), patchScenario()["composition.yaml"].replace("ConfigMap", "Service"));
  await expect(passes(page).locator("[aria-current=true]")).toContainText("Service");
});

test("edits of different lines are merged", async ({ page, serve }) => {
  const { read, write } = await edited(page, serve);
  write(XR.replace("shop", "store"));
  await expect(code(page)).toContainText("store");
  await save(page).click();
  await expect(save(page)).toBeDisabled();
  expect(read()).toBe(XR.replace("shop", "store").replace("teal", "plum"));
});

test("edits of one line stay a conflict after a reload, and Save shows both", async ({ page, serve }) => {
  const { read, write } = await edited(page, serve);
  write(XR.replace("teal", "gold").replace("shop", "store"));
  await expect(page.getByText("Also changed on disk")).toContainText("xr.yaml");
  await page.reload();
  await expect(page.getByText("Also changed on disk")).toContainText("xr.yaml");
  await save(page).click();
  await expect(page.getByRole("figure", { name: "In this page" })).toContainText("plum");
  await expect(page.getByRole("figure", { name: "On disk" })).toContainText("gold");
  await expectAccessible(page, "[role=dialog]");
  expect(read()).toContain("gold");
  await page.getByRole("button", { name: "Keep the page's lines" }).click();
  await save(page).click();
  await expect.poll(read).toBe(XR.replace("shop", "store").replace("teal", "plum"));
});

test("Save erases no change that the page could not see", async ({ page, serve }) => {
  const { folder, read, write } = await edited(page, serve);
  writeFileSync(join(folder, "scenario.yaml"), NOT_TEXT);
  await expect(alert(page, "The folder cannot be read")).toBeVisible();
  write(XR.replace("teal", "gold"));
  await save(page).click();
  await expect(alert(page, "xr.yaml changed on disk")).toBeVisible();
  expect(read()).toContain("gold");
  writeFileSync(join(folder, "scenario.yaml"), "");
  await expect(page.getByText("Also changed on disk")).toBeVisible();
});

test("a page that was left open saves nothing into another folder on its port", async ({ page, serve }) => {
  await edited(page, serve);
  const other = await serve(patchScenario("other"));
  await expect(page.getByText("which is not being served")).toBeVisible();
  await save(page).click();
  await expect(alert(page, "another folder")).toBeVisible();
  expect(readFileSync(join(other, "xr.yaml"), "utf8")).toBe(XR);
  await expect(code(page)).toContainText("plum");
});

test("a new visit says that unsaved edits exist, and restores them", async ({ page, serve, context }) => {
  await edited(page, serve);
  const later = await context.newPage();
  await later.goto(page.url());
  await page.close();
  await expect(alert(later, "unsaved edits")).toBeVisible();
  await later.getByRole("button", { name: "Restore edits" }).click();
  await tab(later, "xr.yaml").click();
  await expect(code(later)).toContainText("plum");
});
