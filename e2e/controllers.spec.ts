import { expect, test } from "@playwright/test";
import { expectAccessible } from "./editing.ts";
import { details, entry, example, show, showTab, status, table, timeline } from "./screen.ts";

const lastReconcile = (page) =>
  timeline(page)
    .getByRole("button", { name: /^Reconcile/ })
    .last();

test("a claim has its own conditions and Secret, and is what a user deletes", async ({ page }) => {
  await show(page, example("80-claim"));
  await expect(status(page)).toContainText("Ready");
  await lastReconcile(page).click();
  await showTab(page, "Result");
  await expect(details(page)).toContainText("Its claim, Cache team-a/sessions");
  await expect(details(page)).toContainText("sessions-connection holds host");

  await page.getByRole("button", { name: "Add event" }).click();
  await page.getByRole("menuitem", { name: "Delete the claim" }).click();
  await expect(status(page)).toContainText("Deleted");
});

test("a deleted XR shows the order of its teardown, and what is stuck", async ({ page }) => {
  const files = example("82-usages-and-teardown");
  await show(page, files);
  await expect(status(page)).toContainText("Deleted");
  await lastReconcile(page).click();
  const rows = page.getByRole("table", { name: "Teardown" }).getByRole("row");
  await expect(rows.filter({ hasText: "gone" })).toContainText(["Platform", "Release", "Cluster", "Network"]);
  await expectAccessible(page, ".teardown");

  const cycle = files["composition.yaml"].replace("kind: Release, resourceRef", "kind: Network, resourceRef");
  await show(page, { ...files, "composition.yaml": cycle });
  await expect(status(page)).toContainText("Deletion stuck · 2 objects left");
  await lastReconcile(page).click();
  await expect(rows.filter({ hasText: "stuck" })).toHaveCount(2);
});

test("an Operation has the pass table of an XR, and no XR's controls", async ({ page }) => {
  await show(page, example("84-cron-operation"));
  await expect(status(page)).toContainText("Succeeded · 2 Operations · 2 resources");
  await expect(entry(table(page, "copy"), "Desired", 2, /prices/)).toBeVisible();
  await expect(page.getByRole("button", { name: "Play to Ready" })).toBeHidden();
  await showTab(page, "Result");
  await expect(details(page)).toContainText("CronOperation backup");
});
