import { expect, test } from "@playwright/test";
import { code, patchScenario, tab } from "./editing.ts";
import { cell, details, entry, example, recorded, show, showTab, status, table, timeline } from "./screen.ts";

async function addEvent(page, name) {
  await page.getByRole("button", { name: "Add event", exact: true }).click();
  await page.getByRole("menuitem", { name }).click();
}

test("a deferred block renders once its value is added, and buttons alone make the XR Ready", async ({ page }) => {
  await show(page, { ...example("40-deferred-rendering"), "scenario.yaml": "# Mine.\nversion: 1\n" });
  const desired = cell(table(page, "compose"), "Desired", 1);
  await expect(desired).toContainText(/subnet +deferred waits for .*atProvider.id/);
  await expect(details(page)).toContainText("1 deferred · Ready=False");

  await desired.getByRole("button", { name: "Set status of network" }).click();
  await page.getByRole("textbox", { name: "status.atProvider.id" }).fill("vpc-123");
  await page.getByRole("button", { name: "Set status", exact: true }).click();
  await entry(table(page, "compose"), "Desired", 1, /^added subnet/).click();
  await expect(details(page)).toContainText("vpcId: vpc-123");
  await addEvent(page, "Mark subnet ready");
  await expect(status(page)).toContainText(/^Ready/);

  await timeline(page)
    .getByRole("button", { name: /^Reconcile 1 / })
    .click();
  await desired.getByRole("button", { name: /^Renders in reconcile \d+, at 10s/ }).click();
  await expect(desired).not.toContainText("deferred");
  await tab(page, "scenario.yaml").click();
  await expect(code(page)).toContainText(/#\sMine\..*vpc-123/);
});

test("Play to Ready goes on until nothing new appears, and is undone in one step", async ({ page }) => {
  await show(page, { ...recorded("cluster/sequencer-progression"), "scenario.yaml": "until: 5s\n" });
  await expect(status(page)).toContainText("1 resource");
  await page.getByRole("button", { name: "Play to Ready" }).click();
  await expect(status(page)).toContainText(/^Ready · [2-9] resources/);
  await expect(
    timeline(page)
      .getByRole("button", { name: /^Reconcile \d+ schema ready/ })
      .first(),
  ).toBeVisible();
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(status(page)).toContainText("1 resource");
});

test("changing, deleting and restarting each say what woke the XR and what changed", async ({ page }) => {
  await page.goto("./");
  await addEvent(page, /^Change, create or delete/);
  await page.getByRole("combobox", { name: "Object" }).selectOption({ label: "ConfigMap default/size-small" });
  const yaml = page.getByRole("textbox", { name: "YAML" });
  const original = await yaml.inputValue();
  await yaml.fill("data: [");
  await page.getByRole("button", { name: "Apply the change" }).click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("YAML:");
  await yaml.fill(original.replace("128Mi", "1Gi"));
  await page.getByRole("button", { name: "Apply the change" }).click();
  await showTab(page, "Why it ran");
  await expect(details(page)).toContainText("A watch saw ConfigMap default/size-small");
  await expect(details(page)).toContainText(/− *memory: 128Mi\+ *memory: 1Gi/);

  await showTab(page, "Dependencies");
  await expect(details(page)).toContainText(/Watched kinds.*ConfigMap/);
  await details(page).getByRole("button", { name: "Add an event for ConfigMap size-small" }).click();
  await page.getByRole("menuitem", { name: "Delete this object" }).click();
  await expect(status(page)).toContainText("1 deleted");

  await addEvent(page, "Restart Crossplane");
  await expect(timeline(page).getByRole("button", { name: /^Reconcile \d+ restart/ })).toHaveAttribute(
    "aria-current",
    "true",
  );
  await addEvent(page, "Delete the XR");
  await expect(status(page)).toContainText("Deleted");
});

test("a denied kind stalls the lookup until it is granted", async ({ page }) => {
  await page.goto("./");
  await addEvent(page, /^Deny ConfigMap/);
  await expect(cell(table(page, "render"), "Fetched", 1)).toContainText("denied");
  await expect(details(page)).toContainText("blocked for 2m");
  await addEvent(page, /^Grant ConfigMap/);
  await expect(status(page)).toContainText(/^Ready/);
});

test("thousands of reconciles fold, and each can still be reached", async ({ page }) => {
  await show(page, { ...patchScenario(), "scenario.yaml": "until: 40h\n" });
  const fold = timeline(page)
    .getByRole("button", { name: /\d times/ })
    .first();
  await expect(page.getByText(/^Reconcile 1 of \d,\d{3}$/)).toBeVisible();
  expect(await timeline(page).getByRole("button").count()).toBeLessThan(130);
  await fold.click();
  const label = await fold.textContent();
  await page.getByRole("button", { name: "Next reconcile" }).click();
  await expect(fold).not.toHaveText(label);
  await expect(fold).toHaveAttribute("aria-current", "true");
});

test("among many XRs, a filter finds one's lane", async ({ page }) => {
  const files = patchScenario();
  const xrs = Array.from({ length: 100 }, (_, i) => files["xr.yaml"].replace("shop", `shop-${i}`));
  await show(page, { ...files, "xr.yaml": xrs.join("---\n") });
  await expect(page.getByText("12 of 100 XRs")).toBeVisible();
  await page.getByRole("searchbox", { name: "Find an XR" }).fill("shop-77");
  await timeline(page)
    .getByRole("button", { name: /created/ })
    .click();
  await showTab(page, "Result");
  await expect(details(page)).toContainText("App default/shop-77");
});

test("the switches edit scenario.yaml", async ({ page }) => {
  await page.goto("./");
  await page.getByRole("button", { name: "Crossplane v2.4" }).click();
  await page.getByRole("menuitemradio", { name: /^v1.20/ }).click();
  await expect(cell(table(page, "render"), "Results", 1)).toContainText("Warning");
  await page.getByRole("radio", { name: "Render" }).click();
  await expect(timeline(page)).toBeHidden();
  await tab(page, "scenario.yaml").click();
  await expect(code(page)).toContainText(/crossplane:\sv1.20/);
  await expect(code(page)).toContainText(/world:\srender/);
});
