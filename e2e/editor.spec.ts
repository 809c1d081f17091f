import { expect, test } from "@playwright/test";
import {
  code,
  cueScenario,
  expectAccessible,
  goToLine,
  HCL,
  hclScenario,
  linkTo,
  open,
  passes,
  patchScenario,
  setText,
  tab,
} from "./editing.ts";
import { openFiles } from "./sharing.ts";

test("typing changes the passes, and undo outlives a switch of tabs", async ({ page }) => {
  await open(page, patchScenario());
  await goToLine(page, 19);
  await page.keyboard.type("s");
  await expect(passes(page)).toContainText("buckets");
  await tab(page, "xr.yaml").click();
  await tab(page, "composition.yaml").click();
  await goToLine(page, 1);
  await page.keyboard.press("ControlOrMeta+Z");
  await expect(passes(page)).not.toContainText("buckets");
});

test("the text does not move when the editor takes over from its stand-in", async ({ page }) => {
  let release = () => {};
  const held = new Promise((resolve) => {
    release = resolve;
  });
  await page.route("**/assets/mount-*.js", (route) => held.then(() => route.continue()));
  await page.goto(await linkTo(patchScenario()));
  const before = await page.locator(".stand-in pre").last().boundingBox();
  await expect(passes(page)).toContainText("bucket");
  release();
  const after = await code(page).locator(".view-line").first().boundingBox();
  expect(Math.abs(after.x - before.x)).toBeLessThan(1);
  expect(after.y).toBe(before.y);
});

test("broken YAML is marked on its line, and the last passes stay", async ({ page }) => {
  await open(page, patchScenario());
  await tab(page, "xr.yaml").click();
  await goToLine(page, 7);
  await page.keyboard.type(": b");
  await expect(page.locator(".squiggly-error")).toHaveCount(1);
  await goToLine(page, 1);
  await page.keyboard.press("F8");
  await expect(page.locator(".active-line-number")).toHaveText("7");
  await expect(tab(page, "xr.yaml")).toHaveAccessibleDescription("Has errors");
  await expect(passes(page)).toContainText("bucket");
});

test("selecting a resource reveals its line", async ({ page }) => {
  await open(page, patchScenario());
  await tab(page, "xr.yaml").click();
  await passes(page)
    .getByRole("button", { name: /bucket/ })
    .first()
    .click();
  await expect(tab(page, "composition.yaml")).toHaveAttribute("aria-selected", "true");
  await expect(page.locator(".active-line-number")).toHaveText("19");
});

test("files are added, renamed, found and deleted, and a deletion can be undone", async ({ page }) => {
  const many = Object.fromEntries(Array.from({ length: 300 }, (_, i) => [`notes/${i}/a.txt`, `note ${i}`]));
  await open(page, { ...patchScenario(), ...many });
  await page.getByRole("button", { name: "Add file" }).click();
  for (const [name, refusal] of [
    ["xr.yaml", "already exists"],
    ["../up.yaml", "refused"],
    ["notes", "is a folder"],
  ]) {
    await page.getByRole("textbox", { name: "File name" }).fill(name);
    await page.keyboard.press("Enter");
    await expect(page.getByRole("dialog").getByRole("alert")).toContainText(refusal);
  }
  await expectAccessible(page, "[role=dialog]");
  await page.getByRole("textbox", { name: "File name" }).fill("docs/new.md");
  await page.keyboard.press("Enter");
  await setText(page, "worth keeping");
  await tab(page, "new.md").press("F2");
  await page.getByRole("textbox", { name: "File name" }).fill("kept.md");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "File actions" }).click();
  await page.getByRole("menuitem", { name: "Delete kept.md" }).click();
  await expect(tab(page, "kept.md")).toBeHidden();
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(code(page)).toContainText("worth keeping");

  await page.getByRole("button", { name: "All files (303)" }).click();
  await page.getByRole("textbox", { name: "Find a file" }).fill("notes/271");
  await expectAccessible(page, "[role=dialog]");
  await page.keyboard.press("Enter");
  await expect(code(page)).toContainText("note 271");
});

test("a button's edit shows an Undo", async ({ page }) => {
  await open(page, patchScenario());
  await page.getByRole("radio", { name: "Render" }).click();
  await tab(page, "scenario.yaml").click();
  await expect(code(page)).toContainText("world: render");
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(page.getByRole("radio", { name: "Cluster" })).toBeChecked();
});

test("arrows move between tabs, and Escape then Tab leaves the editor", async ({ page }) => {
  await open(page, patchScenario());
  await tab(page, "composition.yaml").press("ArrowRight");
  await expect(tab(page, "xr.yaml")).toBeFocused();
  const editor = page.getByRole("textbox", { name: /^Editor: xr.yaml/ });
  await editor.press("Tab");
  await expect(editor).toBeFocused();
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  await expect(editor).not.toBeFocused();
});

test("inlined HCL has its own tab, whose edits go into the YAML and whose errors land on its lines", async ({
  page,
}) => {
  await open(page, hclScenario());
  await page.getByRole("button", { name: "Open HCL in its own tab" }).click();
  await expect(code(page)).not.toContainText("Composition");
  await expect(code(page).locator(".withheld-label").first()).toContainText("deferred");
  await expectAccessible(page, ".editor-pane");
  await code(page).locator(".view-line", { hasText: "colour = req" }).getByText("colour").first().hover();
  await expect(page.locator(".monaco-hover:visible")).toContainText("teal");

  await goToLine(page, 3);
  await page.keyboard.type(" +* 1");
  await expect(page.locator(".squiggly-error").first()).toBeAttached();
  await goToLine(page, 1);
  await page.keyboard.press("F8");
  await expect(page.locator(".active-line-number")).toHaveText("3");
  await page.keyboard.press("Escape");

  const edited = HCL.replace("resource second", "resource third");
  await setText(page, edited);
  await expect(passes(page)).toContainText("third");
  await page.reload();
  expect(await openFiles(page)).toEqual(hclScenario(edited));
});

test("on a phone the editor is fetched only once the files are looked at", async ({ page }) => {
  const requested = [];
  page.on("request", (request) => requested.push(request.url()));
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto(await linkTo(cueScenario()));
  await expect(passes(page)).toContainText("first");
  expect(requested.filter((url) => url.includes("/mount-"))).toEqual([]);
  await page.getByRole("radio", { name: "Files" }).click();
  await expect(code(page)).toContainText("package app");
  await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test("Enter accepts only a suggestion that was chosen", async ({ page }) => {
  const suggestions = page.locator(".suggest-widget.visible");
  await open(page, { ...patchScenario(), "required-resources.yaml": "" });
  await tab(page, "required-resources.yaml").click();
  await goToLine(page, 1);
  await page.keyboard.type("apiVersion: v1");
  await expect(async () => {
    await page.keyboard.press("Control+Space");
    await expect(suggestions).toContainText("apiextensions.crossplane.io/v1", { timeout: 2000 });
  }).toPass();
  await page.keyboard.press("Escape");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("1");
  await expect(suggestions).toBeVisible();
  await page.keyboard.press("Enter");
  await page.keyboard.type("kind: ConfigMap");
  await expect(code(page).locator(".view-line")).toHaveText(["apiVersion: v1", "kind: ConfigMap"]);
});
