import { expect, test } from "@playwright/test";
import { parseYaml } from "../src/kube/yaml/read.ts";
import { code, open, patchScenario, renameResource, tab } from "./editing.ts";
import { cell, details, entry, example, patchStep, pipeline, show, status, table, timeline } from "./screen.ts";
import { openFiles } from "./sharing.ts";

const findings = (page) => page.getByRole("region", { name: "Findings" });
const menuItem = (page, name) => page.getByRole("menuitem", { name });

async function addEvent(page, name) {
  await page.getByRole("button", { name: "Add event", exact: true }).click();
  await menuItem(page, name).click();
}

async function submit(page, name) {
  await page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
  await expect(page.getByRole("dialog")).toBeHidden();
}

const events = async (page) => parseYaml((await openFiles(page))["scenario.yaml"]).timeline;

test("Set status keeps text as text", async ({ page }) => {
  await show(page, example("40-deferred-rendering"));
  await page.getByRole("button", { name: "Set status of network" }).first().click();
  await page.getByRole("textbox", { name: "status.atProvider.id" }).fill("012345670123");
  await page.getByRole("dialog").locator("summary").click();
  await page.getByRole("textbox", { name: "Status", exact: true }).fill("version: 1.10\ncountry: no\nname: vpc #1");
  await submit(page, "Set status");
  expect((await events(page)).at(-1).provider.status).toEqual({
    ...{ version: "1.10", country: "no", name: "vpc #1" },
    atProvider: { id: "012345670123" },
  });
});

const DEPLOYMENT = {
  apiVersion: "apps/v1",
  kind: "Deployment",
  spec: {
    selector: { matchLabels: { app: "a" } },
    template: { metadata: { labels: { app: "a" } }, spec: { containers: [{ name: "a", image: "a" }] } },
  },
};

test('"Not ready" takes a Deployment down, and it is offered no connection details', async ({ page }) => {
  const step = patchStep("compose", [{ name: "web", base: DEPLOYMENT }]);
  await show(page, pipeline(step, ["ready", "function-auto-ready"]));
  await addEvent(page, "Mark web ready");
  await expect(status(page)).toContainText(/^Ready/);
  await addEvent(page, /^Set status/);
  await page.getByRole("dialog").getByRole("combobox", { name: /^Read/ }).selectOption({ label: "Not ready" });
  await page.getByRole("dialog").locator("summary").click();
  await expect(page.getByRole("textbox", { name: "Connection details" })).toBeDisabled();
  await submit(page, "Set status");
  await expect(status(page)).toContainText(/^Not ready/);
});

test('"Change an object" shows what exists, though v2.3 has not seen it', async ({ page }) => {
  const yaml = page.getByRole("textbox", { name: "YAML" });
  async function choose() {
    await addEvent(page, /^Change, create or delete/);
    await page.getByRole("combobox", { name: "Object" }).selectOption({ label: "ConfigMap default/size-small" });
  }
  await show(page, example("01-missing-configmap"), { crossplane: "v2.3" });
  await choose();
  await yaml.fill((await yaml.inputValue()).replace("128Mi", "1Gi"));
  await submit(page, "Apply the change");
  await expect(timeline(page)).toContainText("size-small");
  await choose();
  await expect(yaml).toHaveValue(/1Gi/);
});

test("a lookup's menu names each object, and one that is deleted cannot be deleted again", async ({ page }) => {
  async function openMenu() {
    await cell(table(page, "render"), "Fetched", 1).getByRole("button").first().click();
    await details(page)
      .getByRole("button", { name: /^Add an event for one of/ })
      .click();
  }
  await show(page, example("02-lookup-by-labels"), { crossplane: "v2.3" });
  await openMenu();
  await menuItem(page, /^Delete Service .*cart/).click();
  await expect(timeline(page)).toContainText(/cart deleted/);
  await timeline(page)
    .getByRole("button", { name: /^Reconcile 1 / })
    .click();
  await openMenu();
  await expect(menuItem(page, /^Create Service .*cart/)).toBeVisible();
  await expect(menuItem(page, /^Delete Service .*cart/)).toBeHidden();
});

test("an event whose resource was renamed is skipped, with a warning on its line", async ({ page }) => {
  await open(page, patchScenario());
  await addEvent(page, "Mark bucket ready");
  await expect(timeline(page)).toContainText("bucket");
  await tab(page, "composition.yaml").click();
  await renameResource(page, "renamed");
  await expect(findings(page)).toContainText(/Skipped: no XR has a composed resource named "bucket"/);
  await expect(findings(page)).toContainText(/scenario.yaml:\d/);
  await expect(entry(table(page, "compose"), "Desired", 1, /renamed/)).toBeVisible();
  await findings(page).getByRole("button", { name: "Remove the event" }).click();
  await tab(page, "scenario.yaml").click();
  await expect(code(page)).not.toContainText("bucket");
});

test("an event after until is skipped, with a warning", async ({ page }) => {
  await show(page, { ...patchScenario(), "scenario.yaml": "until: 5s\ntimeline:\n  - {at: 10s, restart: true}\n" });
  await expect(findings(page)).toContainText("the event comes after until");
  await expect(findings(page)).toContainText("scenario.yaml:3");
});
