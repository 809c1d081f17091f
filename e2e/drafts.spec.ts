import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import {
  code,
  expectAccessible,
  goToLine,
  linkTo,
  open,
  passes,
  patchScenario,
  renameResource,
  tab,
} from "./editing.ts";

async function draftNamed(page, name) {
  await open(page, patchScenario());
  await renameResource(page, name);
  await expect(passes(page)).toContainText(name);
}

async function allDrafts(page) {
  await page.getByRole("button", { name: "Drafts" }).click();
  await page.getByRole("menuitem", { name: "Search, rename or delete" }).click();
  return page.getByRole("dialog").getByRole("listitem");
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
    const refuse = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
    IDBObjectStore.prototype.put = refuse;
    Storage.prototype.setItem = refuse;
  },
  "blocks storage": () => {
    for (const name of ["localStorage", "indexedDB"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
    }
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

  await allDrafts(other);
  await other
    .getByRole("dialog")
    .getByRole("button", { name: /^Delete/ })
    .last()
    .click();
  await expect(other.getByRole("alert").filter({ hasText: "Deleted" })).toBeVisible();
  await page.reload();
  await expect(passes(page)).toContainText("left");
});

test("drafts are never dropped, and can be named, searched, deleted and brought back", async ({ page }) => {
  await page.goto("./");
  const stored = JSON.parse(readFileSync("test/fixtures/drafts/version-1.json", "utf8"));
  await page.evaluate((draft) => {
    for (let i = 0; i < 40; i++) {
      const id = `old${i}`;
      localStorage.setItem(`fixpoint.draft.${id}`, JSON.stringify({ ...draft, id, title: `Number ${i}`, savedAt: i }));
    }
  }, stored);
  await page.reload();
  await draftNamed(page, "mine");
  const rows = await allDrafts(page);
  await expect(rows).toHaveCount(41);
  expect(await page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes(".old")))).toEqual([]);

  await page.getByRole("button", { name: "Rename Shared link" }).click();
  await page.keyboard.type("Payments");
  await page.keyboard.press("Enter");
  await page.getByRole("searchbox").fill("paym");
  await expect(rows).toHaveCount(1);
  await expectAccessible(page, "[role=dialog]");
  await page.getByRole("button", { name: "Delete Payments" }).click();
  await expect(rows).toHaveCount(0);
  await page.getByRole("dialog").getByRole("button", { name: "Undo" }).click();
  await rows.getByRole("button", { name: /^Payments/ }).click();
  await expect(passes(page)).toContainText("mine");
});

test("a switch on an example makes no draft, and outlives a reload", async ({ page }) => {
  await page.goto("./");
  const render = page.getByRole("radio", { name: "Render" });
  await render.click();
  await expect(render).toBeChecked();
  await page.reload();
  await expect(render).toBeChecked();
  await page.getByRole("button", { name: "Drafts" }).click();
  await expect(page.getByText("Whatever you edit is kept here")).toBeVisible();
});

test("typing writes no history entries, and the browser is asked to persist the draft", async ({ page }) => {
  await page.addInitScript(() => {
    window.calls = [];
    const replaceState = history.replaceState.bind(history);
    history.replaceState = (...args) => calls.push("replaceState") && replaceState(...args);
    navigator.storage.persist = async () => calls.push("persist") > 0;
  });
  await draftNamed(page, "mine");
  expect(await page.evaluate(() => calls.splice(0))).toContain("persist");
  await goToLine(page, 1);
  await page.keyboard.type(" It goes on for forty more characters...");
  expect((await page.evaluate(() => calls)).length).toBeLessThan(3);
});
