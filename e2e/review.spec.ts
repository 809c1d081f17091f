import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { code, expectAccessible, open, patchScenario, setText, XR } from "./editing.ts";
import { status } from "./screen.ts";
import { test } from "./served.ts";

const reviewTab = (page) => page.getByRole("tab", { name: /^Review/ });
const review = (page) => page.getByRole("region", { name: "Review of this example" });
const group = (page, name) => review(page).getByRole("list", { name, exact: true });

function app(name, colour) {
  const files = patchScenario(name);
  const text = files["composition.yaml"].replace("kind: ConfigMap", `kind: ConfigMap, data: {colour: ${colour}}`);
  return { ...files, "composition.yaml": text };
}
const edit = (page, name, colour) => setText(page, app(name, colour)["composition.yaml"]);

test("the review follows the typing, survives a reload, and starts afresh from a pin", async ({ page }) => {
  await open(page, app("settings", "teal"));
  await edit(page, "settings", "plum");
  await expect(reviewTab(page).getByRole("img")).toHaveAccessibleName("1 changed");
  await reviewTab(page).click();
  await expect(group(page, "Changed")).toContainText('data.colour "teal" → "plum"');

  await edit(page, "options", "teal");
  await expect(group(page, "Deleted")).toContainText('Only its key changed, to "options"');
  await expectAccessible(page, ".review");
  await page.reload();
  await expect(group(page, "Created")).toContainText("options");

  await page.getByRole("button", { name: "Pin these files as the baseline" }).click();
  await expect(review(page)).toContainText("Edit a file");
  await page.getByRole("button", { name: "Unpin" }).click();
  await expect(group(page, "Deleted")).toContainText("settings");
});

test("an edit that breaks the example says so, and a row leads to its line", async ({ page }) => {
  await open(page, app("settings", "teal"));
  await reviewTab(page).click();
  await edit(page, "settings", "3");
  await expect(group(page, "Refused by the cluster")).toContainText("expected string");
  await page.getByRole("tab", { name: "xr.yaml" }).click();
  await review(page)
    .getByRole("button", { name: /^composition.yaml:/ })
    .click();
  await expect(code(page)).toContainText("colour: 3");
  await setText(page, "a: [");
  await expect(review(page)).toContainText("This now fails.");
});

test("another version is a baseline too, and its pending timers are waited for", async ({ page }) => {
  await page.goto("./");
  await expect(status(page)).toContainText(/^Ready/);
  await reviewTab(page).click();
  await page.getByRole("button", { name: /^Compared with/ }).click();
  await page.getByRole("menuitemradio", { name: "With Crossplane v2.3" }).click();
  await expect(group(page, "Other differences")).toContainText(/ingress is created at \d+s → at 30s/);
  await expect(group(page, "Other differences")).toContainText("in the last reconcile 2 passes → 1 pass");
  await expect(group(page, "Only here")).toHaveCount(0);
  await page.getByRole("button", { name: /^Compared with/ }).click();
  await page.getByRole("menuitemradio", { name: "With the render world" }).click();
  await expect(group(page, "Only here")).toContainText("ingress");
});

test("under serve the baseline is git's HEAD, and the other examples are reviewed too", async ({ page, serve }) => {
  const folder = await serve({ ...app("settings", "teal"), "examples/mall.yaml": XR.replace("shop", "mall") });
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.org", ...args], { cwd: folder });
  git("init", "--quiet");
  git("add", ".");
  git("commit", "--quiet", "--message", "Add the API");
  writeFileSync(join(folder, "composition.yaml"), app("settings", "plum")["composition.yaml"]);
  await page.reload();
  await reviewTab(page).click();
  await expect(page.getByRole("button", { name: /^Compared with git HEAD/ })).toBeVisible();
  await expect(group(page, "Changed")).toContainText('"teal" → "plum"');
  await expect(page.getByRole("region", { name: "Other examples" }).getByRole("img")).toHaveAccessibleName("1 changed");
});
