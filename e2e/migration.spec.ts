import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { code } from "./editing.ts";
import { test } from "./served.ts";

const stored = (name) => readFileSync(`test/fixtures/drafts/${name}.json`, "utf8");

/** Leaves a draft as version 0.1 did, and comes back. */
async function upgradeWith(page, text) {
  await page.evaluate((draft) => localStorage.setItem(`fixpoint.draft.${JSON.parse(draft).id}`, draft), text);
  await page.reload();
}

test("version 1's answer to a lesson, and its progress, are still there", async ({ page }) => {
  await page.goto("./#new");
  await page.evaluate(() => localStorage.setItem("fixpoint.lessons", "one-pass rbac"));
  await upgradeWith(page, stored("version-1-lesson"));
  await page.getByRole("button", { name: "Lessons", exact: true }).click();
  await expect(page.getByRole("menu")).toContainText(/2 of \d+ done/);
  await page.getByRole("menuitem", { name: /Done One pass/ }).click();
  await expect(code(page)).toContainText(/My\sanswer/);
});

test("version 1's unsaved edits of a folder are restored, and can be saved", async ({ page, serve }) => {
  const folder = await serve(Object.fromEntries(JSON.parse(stored("version-1")).files));
  await upgradeWith(page, stored("version-1-folder"));
  await page.getByRole("button", { name: "Restore edits" }).click();
  await page.getByRole("button", { name: "Save to disk" }).click();
  await expect.poll(() => readFileSync(join(folder, "xr.yaml"), "utf8")).toContain("# not saved");
});
