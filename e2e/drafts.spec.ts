import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { code, expectAccessible, linkTo, open, passes, patchScenario, renameResource, tab } from "./editing.ts";

async function draftNamed(page, name) {
  await open(page, patchScenario());
  await renameResource(page, name);
  await expect(passes(page)).toContainText(name);
}

test("an edit survives an immediate reload, and a later visit", async ({ page, context }) => {
  await draftNamed(page, "earlier");
  await renameResource(page, "latest");
  await page.reload();
  await expect(passes(page)).toContainText("latest");
  await tab(page, "xr.yaml").click();
  await page.reload();
  await expect(code(page)).toContainText("teal");
  const later = await context.newPage();
  await later.goto("./");
  await expect(passes(later)).toContainText("latest");
});

test("a link or an example leaves the draft alone, and Back returns to it", async ({ page }) => {
  await draftNamed(page, "mine");
  await page.goto(await linkTo(patchScenario("theirs")));
  await expect(passes(page)).toContainText("theirs");
  await renameResource(page, "theirs-edited");
  await page.getByRole("button", { name: "Examples" }).click();
  await page.getByRole("menuitemradio").first().click();
  await expect(page).toHaveURL(/#example\//);
  await expect(tab(page, "app.cue")).toBeVisible();
  await page.goBack();
  await expect(passes(page)).toContainText("theirs-edited");
  await page.goBack();
  await expect(passes(page)).toContainText("mine");
  await page.getByRole("button", { name: "Drafts" }).click();
  await expect(page.getByRole("menuitemradio")).toHaveCount(2);
  await page.getByRole("menuitemradio", { checked: false }).click();
  await expect(passes(page)).toContainText("theirs-edited");
});

test("a bad link says what is wrong with it, and the draft stays", async ({ page }) => {
  await draftNamed(page, "mine");
  const link = await linkTo(patchScenario());
  const bad = [
    [link.slice(0, -40), "cut off"],
    [`${link.slice(0, -60)}${"A".repeat(20)}${link.slice(-40)}`, "corrupt"],
    [link.replace("#v1.", "#v99."), "newer version"],
    ["./#example/nothing", 'no example named "nothing"'],
  ];
  for (const [address, message] of bad) {
    await page.goto(address);
    await expect(page.getByRole("alert").filter({ hasText: message })).toBeVisible();
    await expect(code(page)).toContainText("mine");
  }
  await page.goto("about:blank");
  await page.goto(bad[0][0]);
  await expect(page.getByRole("alert").filter({ hasText: "cut off" })).toBeVisible();
  await expect(passes(page)).toContainText("mine");
});

test("a version 1 draft opens, and one that cannot be read is left in storage", async ({ page }) => {
  const stored = readFileSync("test/fixtures/drafts/version-1.json", "utf8");
  await page.addInitScript((text) => {
    localStorage.setItem(`fixpoint.draft.${JSON.parse(text).id}`, text);
    localStorage.setItem("fixpoint.draft.later", '{"version":2}');
  }, stored);
  await page.goto("./");
  await expect(passes(page)).toHaveAccessibleName("Passes of step from-version-one");
  await renameResource(page, "edited");
  expect(await page.evaluate(() => localStorage.getItem("fixpoint.draft.later"))).toBe('{"version":2}');
});

const FAULTS = {
  "storage is full": () => {
    for (let size = 1 << 22, key = 0; size > 0; ) {
      try {
        localStorage.setItem(`filler-${size}-${key++}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  },
  "blocks storage": () => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  },
};

for (const [message, fault] of Object.entries(FAULTS)) {
  test(`when the browser says "${message}", the text outlives an example and a reload`, async ({ page }) => {
    page.on("dialog", (dialog) => dialog.accept());
    await page.addInitScript(fault);
    await draftNamed(page, "precious");
    await expect(page.getByRole("alert").filter({ hasText: message })).toBeVisible();
    await page.getByRole("button", { name: "Drafts" }).click();
    await page.getByRole("menuitem", { name: "New blank scenario" }).click();
    await expect(passes(page)).toHaveAccessibleName("Passes of step ready");
    await page.goBack();
    await expect(code(page)).toContainText("precious");
    await renameResource(page, "newest");
    await page.reload();
    await expect(passes(page)).toContainText("newest");
  });
}

test("two tabs on one draft each keep their own text", async ({ page, context }) => {
  await draftNamed(page, "left");
  const other = await context.newPage();
  await other.goto("./");
  await expect(code(other)).toContainText("left");
  await renameResource(other, "right");
  await expect(page.getByRole("alert").filter({ hasText: "Another tab" })).toBeVisible();
  await page.reload();
  await other.reload();
  await expect(passes(page)).toContainText("left");
  await expect(passes(other)).toContainText("right");

  await other.getByRole("button", { name: "Drafts" }).click();
  await other.getByRole("menuitem", { name: "Delete drafts" }).click();
  await other.getByRole("dialog").getByRole("checkbox").check();
  await expectAccessible(other, "[role=dialog]");
  await other.getByRole("button", { name: "Delete selected" }).click();
  await page.reload();
  await expect(passes(page)).toContainText("left");
});
