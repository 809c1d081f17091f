import { expect } from "@playwright/test";
import { code, expectAccessible, goToLine, linkTo, setText, tab } from "./editing.ts";
import { entry, example, status, table } from "./screen.ts";
import { test } from "./served.ts";

const FILES = example("45-kcl-with-a-lookup");
const COMPOSITION = FILES["composition.yaml"];
const desired = (page, name) => entry(table(page, "render"), "Desired", 2, new RegExp(name));
const runKcl = (page) => page.getByRole("button", { name: "Run KCL" });

async function edit(page, before, after) {
  await tab(page, "composition.yaml").click();
  await setText(page, COMPOSITION.replace(before, after));
}

test("serve runs KCL, with what it prints, its errors, completion, expressions and Format", async ({ page, serve }) => {
  await serve(FILES);
  await expect(page.getByRole("region", { name: "Printed by step render in pass 2" })).toContainText("delivered: 1");
  await expectAccessible(page, ".printed");

  await edit(page, "print(", "f = lambda x { f(x) }\n            print(f(1), ");
  await expect(page.getByRole("region", { name: "Findings" })).toContainText("recurses too deeply");
  await edit(page, "oxr.spec.tier", "oxr.spec.size.tier");
  await expect(page.getByRole("region", { name: "Findings" })).toContainText("composition.yaml:27");
  await edit(page, '"database"', '   "renamed"');
  await desired(page, "renamed").click();

  await page.getByRole("tab", { name: "Expression" }).click();
  await page.getByLabel(/expression, in pass/).fill('tiers[0].Resource.data.backups + "!"');
  await expect(page.getByRole("region", { name: "Value of the expression" })).toContainText("hourly!");

  await page.getByRole("button", { name: "Open KCL in its own tab" }).click();
  await page.getByRole("button", { name: "Format" }).click();
  await expect.poll(() => code(page).textContent()).toContain('=\u00a0"renamed"');
  await goToLine(page, 1);
  await page.keyboard.type("\n_a = oxr.spec.", { delay: 20 });
  await expect(page.locator(".suggest-widget.visible")).toContainText('"gold"');
});

test("KCL from a link runs only once it is asked for", async ({ page, serve }) => {
  await serve(example("30-auto-ready"));
  const calls = [];
  page.context().on("request", (request) => request.url().endsWith("/api/kcl") && calls.push(request));
  await page.goto(new URL(await linkTo(FILES), page.url()).href);
  await expect(runKcl(page)).toBeVisible();
  expect(calls).toEqual([]);
  await runKcl(page).click();
  await expect(desired(page, "database")).toBeVisible();
  expect(calls).not.toEqual([]);
});

test("a link carries its calls to the static site, where an edit says how to run it", async ({
  page,
  serve,
  baseURL,
}) => {
  await serve({ ...FILES, "composition.yaml": COMPOSITION.replace('"database"', '"shared"') });
  await expect(desired(page, "shared")).toBeVisible();
  await page.getByRole("button", { name: "Share", exact: true }).click();
  const link = page.getByRole("textbox", { name: "Link" });
  await expect(link).toHaveValue(/#/);
  await page.goto(baseURL + new URL(await link.inputValue()).hash);
  await expect(desired(page, "shared")).toBeVisible();
  const notice = page.getByRole("alert").filter({ hasText: "is recorded" });
  await expect(status(page)).toContainText("Ready");
  await expect(page.getByRole("region", { name: "Findings" })).not.toContainText("recorded");
  await expect(notice).toHaveCount(0);

  await edit(page, '"database"', '"other"');
  await expect(notice).toContainText("fixpoint serve");
  await expect(desired(page, "shared")).toBeVisible();
  await expect(runKcl(page)).toHaveCount(0);
});

test("the gallery's KCL shows on the static site", async ({ page }) => {
  await page.goto("./#example/kcl-with-a-lookup");
  await expect(page.getByText("recorded", { exact: true })).toBeVisible();
  await expect(desired(page, "database")).toBeVisible();
});
