import { expect, test } from "@playwright/test";
import { code, expectAccessible } from "./editing.ts";
import { example, recorded, show, table } from "./screen.ts";

test("a finding lists the nearest objects, marks its cell, and its fix cures it", async ({ page }) => {
  const files = recorded("render/report-name-lookup-without-namespace");
  const twin = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: app-settings, namespace: zoo}\n";
  await show(page, { ...files, "required-resources.yaml": `${files["required-resources.yaml"]}---\n${twin}` });
  const finding = page.getByRole("region", { name: "Findings" }).getByRole("listitem").filter({ hasText: "near-miss" });
  await expect(finding.getByRole("list", { name: "Nearest objects" })).toContainText("ConfigMap zoo/app-settings");
  await expectAccessible(page, '[aria-label="Findings"]');

  await finding.getByRole("button").first().click();
  const passes = table(page, "render");
  await expect(passes.getByRole("button", { name: /byName.*near-miss/ })).toHaveAttribute("aria-current", "true");
  await expect(code(page)).toContainText("byName");
  await finding.getByRole("button", { name: "Add namespace shop" }).click();
  await expect(passes.getByRole("button", { name: /byName ConfigMap shop\/app-settings/ }).first()).toBeVisible();
  await expect(finding).toBeHidden();
});

test("a chain that Crossplane settles shows that cuefn render rejects it", async ({ page }) => {
  await show(page, example("03-chained-lookups"));
  const passes = page.getByRole("region", { name: "Passes" });
  await passes.getByText("cuefn render rejects this").click();
  await expect(passes.getByRole("group").last()).toContainText(/stabili/);
});
