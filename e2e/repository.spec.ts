import { expect, test } from "@playwright/test";
import { code, expectAccessible, patchScenario, setText, XR } from "./editing.ts";
import { details, entry, status, table } from "./screen.ts";

const rail = (page) => page.getByRole("navigation", { name: "Examples and files" });
const row = (page, name) => rail(page).getByRole("button", { name: new RegExp(`^${name} ?,`) });
const file = (page, name) => rail(page).getByRole("treeitem", { name, exact: true });

const composition = (kind, resource) =>
  patchScenario(resource)
    ["composition.yaml"].replace("kind: App", `kind: ${kind}`)
    .replace("name: app", `name: ${kind.toLowerCase()}`)
    .replace("apiVersion: v1, kind: ConfigMap", "apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket");

const FILES = {
  "_helpers.tpl": "{{/* Sorts first. */}}\n",
  "apis/ant/composition.yaml": composition("Ant").replace("function-auto-ready", "function-unheard-of"),
  "apis/app/composition.yaml": composition("App", "bucket"),
  "apis/db/composition.yaml": composition("Db", "disk"),
  "examples/ant.yaml": XR.replace("App", "Ant"),
  "examples/large.yaml": XR.replace("shop", "mall"),
  "examples/small.yaml": XR,
  "examples/store.yaml": XR.replace("App", "Db"),
};

/** Counts, by example, the runs that are sent to any worker. */
function countRuns() {
  const post = Worker.prototype.postMessage;
  window.runs = [];
  Worker.prototype.postMessage = function (message, ...rest) {
    if (message?.job?.task?.type === "example-result") runs.push(message.job.task.overrides.example);
    post.call(this, message, ...rest);
  };
}

async function openRepository(page) {
  await page.addInitScript(countRuns);
  await page.goto("./");
  await page.getByRole("button", { name: "Import", exact: true }).click();
  const archive = Object.entries(FILES).map(([path, text]) => `-- ${path} --\n${text}`);
  const buffer = Buffer.from(archive.join(""));
  await page
    .locator("input[type=file]")
    .first()
    .setInputFiles({ name: "platform.txtar", mimeType: "text/plain", buffer });
  await expect(row(page, "store")).toContainText("Ready, 1 resource");
}

test("a repository opens on an example that runs and its Composition, and lists the others", async ({ page }) => {
  await openRepository(page);
  await expect(row(page, "large")).toHaveAttribute("aria-current", "true");
  await expect(row(page, "large")).toContainText("once played to Ready");
  await expect(status(page)).toContainText("Not ready · 1 resource");
  await expect(code(page)).toContainText("kind: App");
  await expect(row(page, "ant")).toContainText(/Cannot run.*function-unheard-of/);
  await expect(file(page, "large.yaml")).toHaveAccessibleDescription("Read by the open example");
  await expect(file(page, "small.yaml")).not.toHaveAccessibleDescription("Read by the open example");
  await expectAccessible(page, "html");

  await row(page, "large").press("End");
  await page.keyboard.press("Enter");
  await entry(table(page, "compose"), "Desired", 1, /^added disk/).click();
  await expect(details(page).getByRole("tab")).toHaveCount(5);
  await expect(code(page)).toContainText("name: disk");

  await rail(page).getByRole("searchbox").fill("cannot");
  await expect(rail(page).getByRole("listitem")).toHaveCount(1);
  await page.getByRole("button", { name: "Hide the examples and files" }).click();
  await expect(rail(page)).toBeHidden();
});

test("an edit runs only the examples that it affects, and a broken XR stays open", async ({ page }) => {
  await openRepository(page);
  await page.evaluate("runs.length = 0");
  await setText(
    page,
    FILES["apis/app/composition.yaml"].replace("kind: Resources", "kind: Resources\n        nonsense: 1"),
  );
  await expect(row(page, "small")).toContainText("Failed");
  await expect(row(page, "large")).toContainText("Failed");
  expect(await page.evaluate("runs")).not.toContain("examples/store.yaml");

  await row(page, "store").click();
  await expect(status(page)).toContainText("Not ready");
  await rail(page).getByRole("tree").press("End");
  for (const key of ["ArrowUp", "Enter"]) await page.keyboard.press(key);
  await expect(file(page, "store.yaml")).toHaveAttribute("aria-selected", "true");
  await setText(page, "kind: [");
  await expect(status(page)).toContainText("last good passes");
  await setText(page, FILES["examples/store.yaml"].replace("shop", "renamed"));
  await expect(details(page)).toContainText("default/renamed");
  await expect(row(page, "store")).toHaveAttribute("aria-current", "true");
});

test("one example with few files has no rail, and says what it is", async ({ page }) => {
  await page.goto("./");
  await expect(status(page)).toContainText("Ready");
  await expect(page.getByRole("region", { name: "Files" })).toContainText(
    "A missing ConfigMap. The module asks for two",
  );
  await expect(rail(page)).toBeHidden();
});

test("a phone lists the examples, and a tap runs one", async ({ page }) => {
  await openRepository(page);
  await page.setViewportSize({ width: 390, height: 844 });
  await page.getByRole("radio", { name: "Examples" }).check();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await row(page, "store").click();
  await expect(entry(table(page, "compose"), "Desired", 1, /disk/)).toBeVisible();
});

test("the gallery's repository has a Composition in Resources mode, which one click rewrites", async ({ page }) => {
  await page.goto("./#example/a-repository");
  await expect(row(page, "database-on-gcp")).toContainText("Ready, 1 resource");
  await row(page, "old-bucket-claim").click();
  await page.getByRole("button", { name: "Rewrite as a pipeline" }).click();
  await expect(code(page)).toContainText("mode: Pipeline");
  await expect(page.getByRole("button", { name: "Rewrite as a pipeline" })).toBeHidden();
  await expect(row(page, "old-bucket-claim")).toContainText("Ready, 1 resource");
});
