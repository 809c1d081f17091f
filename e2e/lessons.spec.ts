import { readdirSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { code, expectAccessible, goToLine, open, patchScenario, renameResource } from "./editing.ts";
import { status } from "./screen.ts";

const LESSONS = readdirSync("examples/lessons").length;

const panel = (page) => page.getByRole("region", { name: "Lesson", exact: true });
const task = (page) => panel(page).getByRole("region", { name: "Task" });
const met = (page) => task(page).getByRole("img", { name: "Met", exact: true });
const press = (page, name) => panel(page).getByRole("button", { name }).click();
const menu = (page) => page.getByRole("button", { name: "Lessons", exact: true }).click();

async function openLesson(page, id) {
  await page.goto(`./#lesson/${id}`);
  await expect(status(page)).toContainText(/resource/);
  await expect(code(page)).toBeVisible();
}

async function retypeEnd(page, line, old, text) {
  await goToLine(page, line);
  for (const _ of old) await page.keyboard.press("Backspace");
  await page.keyboard.type(text);
}

test("typing ticks off the checks, and the answer and the progress survive a reload", async ({ page }) => {
  await openLesson(page, "one-pass");
  await expect(task(page)).toContainText("0 of 4");
  await retypeEnd(page, 12, '"grey"', "input.spec.colour");
  await expect(met(page)).toHaveCount(2);
  await retypeEnd(page, 14, '"NotReady"', '"Ready"');
  await expect(task(page)).toContainText("Solved");
  await page.reload();
  await expect(task(page)).toContainText("Solved");
  await press(page, "Next: Asking and receiving");
  await expect(page).toHaveURL(/#lesson\/asking-and-receiving$/);
  await expect(task(page)).toContainText("0 of 4");
  await menu(page);
  await expect(page.getByRole("menu")).toContainText(`1 of ${LESSONS} done`);
  await page.getByRole("menuitem", { name: /Done One pass/ }).click();
  await expect(task(page)).toContainText("Solved");
});

test("a finding's one-click fix solves a lesson", async ({ page }) => {
  await openLesson(page, "missing-means-empty");
  await expect(met(page)).toHaveCount(1);
  const findings = page.getByRole("region", { name: "Findings" });
  await findings.getByRole("button", { name: "Add namespace default to the selector" }).click();
  await expect(task(page)).toContainText("Solved");
  await expect(findings).not.toContainText("without a namespace");
});

test("the solution and a reset can be undone, and axe finds nothing on the way", async ({ page }) => {
  await openLesson(page, "first-pass-seed");
  await retypeEnd(page, 1, "", " // mine");
  await press(page, "Hint");
  await expect(task(page)).toContainText("for theme in found.theme");
  await expectAccessible(page, '[aria-label="Lesson"]');
  await press(page, "Show solution");
  await expect(task(page)).toContainText("Solved");
  await expectAccessible(page, '[aria-label="Lesson"]');
  await press(page, "Undo solution");
  await expect(task(page)).toContainText("0 of 4");
  await expect(code(page)).toContainText("mine");
  await press(page, "Reset");
  await expect(code(page)).not.toContainText("mine");
  await press(page, "Undo reset");
  await expect(code(page)).toContainText("mine");
  await menu(page);
  await expect(page.getByRole("menuitem")).toHaveCount(LESSONS);
  await expectAccessible(page, '[role="menu"]');
});

test("lessons load on demand, and leaving them returns to the user's draft", async ({ page }) => {
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await open(page, patchScenario());
  await renameResource(page, "my-own-work");
  expect(fetched.filter((url) => /lesson-|course-/.test(url))).toEqual([]);
  await menu(page);
  await page.getByRole("menuitem", { name: /RBAC/ }).click();
  await press(page, "Show solution");
  await expect(task(page)).toContainText("Solved");
  await press(page, "Leave the lessons");
  await expect(panel(page)).toBeHidden();
  await expect(page.getByRole("region", { name: "Passes" })).toContainText("my-own-work");
});

test("a phone with blocked storage can do a lesson", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Blocked", "SecurityError");
      },
    }),
  );
  await page.goto("./#lesson/one-pass");
  await press(page, "xr.yaml");
  await expect(code(page)).toContainText("teal");
  await page.getByRole("radio", { name: "Lesson" }).check();
  await press(page, "Show solution");
  await expect(task(page)).toContainText("Solved");
  await menu(page);
  await expect(page.getByRole("menu")).toContainText(`1 of ${LESSONS} done`);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test("a lesson's address opens the file that its task is about", async ({ page }) => {
  await openLesson(page, "rbac");
  await expect(code(page)).toContainText("deny:");
});

test("an address that names no lesson says so", async ({ page }) => {
  await page.goto("./#lesson/constructor");
  await expect(page.getByText('There is no lesson named "constructor".')).toBeVisible();
  await expect(panel(page)).toBeHidden();
});
