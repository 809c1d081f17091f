import { expect, test } from "@playwright/test";
import { code, patchScenario, setText } from "./editing.ts";
import {
  cell,
  details,
  entry,
  example,
  patchStep,
  pipeline,
  show,
  showTab,
  status,
  table,
  templateStep,
  threeSteps,
  timeline,
} from "./screen.ts";

test("the first load shows the loop, without waiting for WebAssembly", async ({ page, context }) => {
  await context.route(/\.wasm/, () => {});
  await page.goto("./");
  await expect(status(page)).toContainText("3 resources");
  await expect(status(page)).toContainText("2 passes");
  const passes = table(page, "render");
  await expect(passes.getByRole("columnheader")).toHaveText([/^Pass 1 discarded/, /^Pass 2 final/]);
  await expect(passes.getByRole("rowheader")).toContainText(["Received", "Requirements", "Fetched", "Desired"]);
  await expect(cell(passes, "Received", 1)).toContainText("seeded empty");
  await expect(cell(passes, "Received", 2)).toContainText("none found");
  await expect(cell(passes, "Desired", 1)).not.toContainText("deployment");
  await expect(entry(passes, "Desired", 2, /^added deployment/)).toBeVisible();
  await expect(cell(passes, "Then", 2)).toContainText("so the loop stops");
});

test("the keyboard moves the selection, expands a key in every pass, and the selection survives a reload", async ({
  page,
}) => {
  await page.goto("./");
  const passes = table(page, "render");
  await passes.getByRole("button", { name: /^Pass 2/ }).focus();
  for (const key of ["ArrowDown", "ArrowDown", "ArrowLeft"]) await page.keyboard.press(key);
  await expect(entry(passes, "Received", 1, /size/)).toBeFocused();
  await expect(details(page)).toContainText("Received size · Step render, pass 1");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await expect(cell(passes, "Received", 2)).toContainText("memory: 128Mi");
  await expect(entry(passes, "Received", 1, /size/)).toHaveAttribute("aria-expanded", "true");
  await expect(details(page)).not.toContainText("uid:");
  await details(page).getByRole("checkbox", { name: "Uids and timestamps" }).press("Space");
  await expect(details(page)).toContainText("uid:");

  await timeline(page)
    .getByRole("button", { name: /^Reconcile 1/ })
    .press("ArrowRight");
  await expect(entry(passes, "Received", 1, /size/)).toContainText("prefetched");
  await page.reload();
  await expect(entry(passes, "Received", 1, /size.*prefetched/)).toHaveAttribute("aria-current", "true");
});

test("selecting a resource reveals its line", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 600 });
  await page.goto("./");
  await expect(code(page)).toContainText("package app");
  await entry(table(page, "render"), "Desired", 2, /deployment/).click();
  await expect(code(page)).toContainText("deployment: object");
  await expect(code(page)).not.toContainText("package app");
});

test("a three-step pipeline can be walked", async ({ page }) => {
  await show(page, threeSteps());
  await expect(status(page)).toContainText("1 resource");
  await expect(status(page)).not.toContainText("pass");
  await expect(table(page, "draft").getByRole("rowheader")).toHaveText(["Desired"]);
  await entry(table(page, "draft"), "Desired", 1, /^added bucket/).click();
  await showTab(page, "Rendered");
  await expect(details(page)).toContainText("owner: shop");
  await showTab(page, "Function input");
  await expect(details(page).getByRole("button", { name: "Copy .observed.composite", exact: true })).toBeAttached();
  await table(page, "draft").getByRole("button", { name: "Pass 1" }).click();
  await showTab(page, "Messages");
  await expect(details(page)).toContainText(/[\d.]+ (bytes|kB) encoded/);

  await entry(table(page, "paint"), "Desired", 1, /^changed bucket .*spec.colour "grey" → "#008080"/).click();
  await showTab(page, "Patches");
  await expect(details(page).getByRole("button", { name: /^0 .*applied.*"teal".*"#008080"/ })).toBeVisible();
  await expect(details(page).getByRole("button", { name: /^1 .*skipped.*spec.size not found/ })).toBeVisible();
  await expect(entry(table(page, "ready"), "Desired", 1, /^same bucket/)).toBeVisible();

  await showTab(page, "Applied");
  await expect(details(page)).toContainText(/paint\s*colour: '#008080'/);
  await expect(details(page)).toContainText(/draft\s*owner: shop/);
});

test("steps after a fatal result are shown as not run", async ({ page }) => {
  await show(page, threeSteps('{{ fail "no good" }}'));
  await expect(status(page)).toContainText("Failed · step draft failed");
  await expect(cell(table(page, "draft"), "Results", 1)).toContainText("no good");
  await expect(page.getByText("not run", { exact: true })).toHaveCount(2);
});

test("the last good passes stay under an error", async ({ page }) => {
  const module = example("01-missing-configmap")["module/app.cue"];
  await page.goto("./");
  await expect(code(page)).toContainText("package app");
  await setText(page, `${module}\nbroken: {`);
  await expect(status(page)).toContainText("showing the last good passes");
  await expect(page.getByRole("alert").filter({ hasText: "module/app.cue:" })).toBeVisible();
  await expect(cell(table(page, "render"), "Desired", 2)).toContainText("deployment");
  await setText(page, module.replace("deployment: object", "renamed: object"));
  await expect(cell(table(page, "render"), "Desired", 2)).toContainText("renamed");
  await expect(status(page)).toContainText("Ready");
});

test("Stop ends an endless run", async ({ page }) => {
  await show(page, patchScenario());
  await expect(code(page)).toBeVisible();
  await setText(page, pipeline(templateStep("spin", "{{ range 100000000000 }}{{ end }}"))["composition.yaml"]);
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(page.getByRole("alert").filter({ hasText: /cut short|Stopped/ })).toBeVisible();
  await setText(page, patchScenario("again")["composition.yaml"]);
  await expect(cell(table(page, "compose"), "Desired", 1)).toContainText("again");
});

test("an unknown function can be skipped", async ({ page }) => {
  await show(page, pipeline(["python", "function-python"]));
  await page.getByRole("button", { name: "Skip this function" }).click();
  await expect(status(page)).toContainText("0 resources");
  await expect(page.getByRole("region", { name: "Passes" }).getByText("skipped", { exact: true })).toBeVisible();
});

test("a long list scrolls and has a filter, and what a step only passed on is one line", async ({ page }) => {
  const resources = Array.from({ length: 200 }, (_, i) => ({
    name: `r${i}`,
    base: { apiVersion: "example.org/v1", kind: "Bucket" },
  }));
  await show(page, pipeline(patchStep("many", resources), ["ready", "function-auto-ready"]));
  await expect(status(page)).toContainText("200 resources");
  const added = cell(table(page, "many"), "Desired", 1).getByRole("button", { name: /^added r/ });
  await expect(async () => {
    await added.last().focus();
    expect(await added.count()).toBe(200);
  }).toPass();
  await expect(cell(table(page, "ready"), "Desired", 1).getByRole("button")).toHaveText([/^20\d passed on unchanged/]);
  await page.getByRole("searchbox", { name: "Find a resource or key" }).fill("r177");
  await expect(added).toHaveCount(1);
  await expect(entry(table(page, "ready"), "Desired", 1, /^same r177/)).toBeVisible();
});

test("arrow keys follow the columns of a step without lookups, and the details can be enlarged", async ({ page }) => {
  const resources = [..."abcdefghi"].map((name) => ({ name, base: { apiVersion: "example.org/v1", kind: "Bucket" } }));
  await show(page, pipeline(patchStep("many", resources)));
  const resource = (name) => entry(table(page, "many"), "Desired", 1, new RegExp(`^added ${name} `));
  await resource("a").click();
  await page.keyboard.press("ArrowRight");
  await expect(resource("b")).toHaveAttribute("aria-current", "true");
  await page.keyboard.press("ArrowDown");
  const [from, to] = [await resource("b").boundingBox(), await page.locator(".entry:focus").boundingBox()];
  expect([to.x, to.y > from.y]).toEqual([from.x, true]);

  const height = async () => Math.round((await details(page).boundingBox()).height);
  const before = await height();
  await page.getByRole("button", { name: "Enlarge the details" }).click();
  await expect.poll(height).toBeGreaterThan(before * 1.5);
  await page.getByRole("button", { name: "Shrink the details" }).click();
  await expect.poll(height).toBe(before);

  await page.getByRole("button", { name: "Next reconcile" }).click();
  await expect(page.getByText("9 existing")).toBeVisible();
  await expect(entry(table(page, "many"), "Desired", 1, /^exists a /)).toBeVisible();
});

test("hostile names stay text in every view", async ({ page }) => {
  const markup = '<img src=x onerror="document.title=1">';
  const names = ["__proto__", "constructor", markup, "```\u001b[31m"];
  const base = {
    apiVersion: "example.org/v1",
    kind: "Note",
    data: Object.fromEntries(names.map((name) => [name, name])),
  };
  const patches = [{ fromFieldPath: "spec.colour", toFieldPath: "data.colour" }];
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  await show(
    page,
    pipeline(
      patchStep(
        markup,
        names.map((name) => ({ name, base, patches })),
      ),
    ),
  );
  await expect(status(page)).toContainText("4 resources");
  for (const name of names.slice(0, 3)) await entry(table(page, markup), "Desired", 1, name).click();
  for (const tab of ["Desired", "Applied", "Function input", "Patches", "Messages", "Result", "Dependencies"]) {
    await showTab(page, tab);
    await expect(details(page)).toContainText(markup);
    if (tab !== "Patches") await expect(details(page)).toContainText("__proto__");
    await expect(page.getByRole("main").locator("img")).toHaveCount(0);
  }
  expect(errors).toEqual([]);
});

test("a view whose code cannot be loaded fails alone", async ({ page }) => {
  await page.route(/tab-content.*\.js/, (route) => route.abort());
  await page.goto("./");
  await expect(details(page).getByRole("alert")).toContainText("could not be shown");
  await expect(details(page).getByRole("button", { name: "Reload" })).toBeVisible();
  await expect(cell(table(page, "render"), "Desired", 2)).toContainText("deployment");
});
