import { expect, test } from "@playwright/test";
import { code, expectAccessible, setText } from "./editing.ts";
import { details, entry, example, recorded, show, showTab, status, table, threeSteps } from "./screen.ts";

// Each scan runs in both themes, and takes seconds on a busy machine.
test.slow();

test("axe finds nothing on the first page or in its menu of events", async ({ page }) => {
  await page.goto("./");
  await expect(code(page)).toBeVisible();
  await entry(table(page, "render"), "Desired", 2, /deployment/).dblclick();
  await page.getByRole("button", { name: "Add event", exact: true }).click();
  await expect(page.getByRole("menuitem", { name: "Set status…" })).toBeVisible();
  await expectAccessible(page, "html");
});

test("axe finds nothing in the dialogs", async ({ page }) => {
  await page.goto("./");
  for (const item of ["Set status…", "Change, create or delete an object…"]) {
    await page.getByRole("button", { name: "Add event", exact: true }).click();
    await page.getByRole("menuitem", { name: item }).click();
    await expectAccessible(page, "[role=dialog]");
    await page.keyboard.press("Escape");
    await expect(page.getByRole("button", { name: "Add event", exact: true })).toBeFocused();
  }
  await page.getByRole("button", { name: "About Fixpoint" }).click();
  await expect(page.getByRole("dialog")).toContainText("Reading the table");
  await expectAccessible(page, "[role=dialog]");
});

test("axe finds nothing in any tab of the details", async ({ page }) => {
  await show(page, threeSteps());
  const tabs = {
    draft: ["Function input", "Rendered", "Expression"],
    paint: ["Desired", "Applied", "Patches", "Messages", "Result", "Why it ran", "Dependencies"],
  };
  for (const [step, names] of Object.entries(tabs)) {
    await entry(table(page, step), "Desired", 1, /bucket/).click();
    for (const name of names) {
      await showTab(page, name);
      await expect(details(page).getByRole("tabpanel")).not.toBeEmpty();
      await expectAccessible(page, '[aria-label="Details"]');
    }
  }
});

test("axe finds nothing with six passes, stale passes or several lanes", async ({ page }) => {
  await show(page, example("04-never-stabilizes"));
  await expect(status(page)).toContainText("did not settle in 6 passes");
  await expect(code(page)).toBeVisible();
  await page.getByRole("button", { name: "Go to pass 6" }).click();
  await expect(page.getByRole("columnheader", { name: /^Pass 6/ })).toBeInViewport({ ratio: 0.9 });
  await expectAccessible(page, "html");
  await setText(page, "broken: {");
  await expect(status(page)).toContainText("last good passes");
  await expectAccessible(page, "html");
  await show(page, recorded("cluster/scheduler"));
  await expect(status(page)).toContainText("resources");
  await expectAccessible(page, "html");
});

test("a phone shows the passes, the files and the findings without scrolling sideways", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await show(page, example("04-never-stabilizes"));
  for (const name of ["Passes", "Files", "Findings"]) {
    await page.getByRole("radio", { name }).check();
    await expect(page.getByRole("region", { name, exact: true })).toBeVisible();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    await expectAccessible(page, "html");
  }
  await page.setViewportSize({ width: 1280, height: 720 });
  await expect(code(page)).toContainText("package");
  await expect(table(page, "render")).toBeVisible();
});

test("the theme follows the system until it is toggled, and the choice survives a reload", async ({ page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto("./");
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(21, 23, 28)");
  await page.getByRole("button", { name: "Use the light theme" }).click();
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(255, 255, 255)");
});

test("Tab alone leads past the editor to the timeline, the table and the details", async ({ page }) => {
  await page.goto("./");
  await expect(status(page)).toContainText("resources");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  const stops = [];
  while (stops.length < 24 && stops.at(-1) !== "Result") {
    await page.keyboard.press("Tab");
    stops.push(
      await page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent.trim()),
    );
  }
  expect(stops.join("|")).toMatch(/Reconcile 1.*Passes.*Next reconcile.*Pass 2 final.*Result$/);
});
