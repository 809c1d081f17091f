import { expect, test } from "@playwright/test";
import {
  cueModule,
  cueScenario,
  hclScenario,
  linkTo,
  open,
  passes,
  patchScenario,
  setText,
  templateScenario,
} from "./editing.ts";

/** Loops for hours, and takes next to no memory. */
const ENDLESS = cueModule('"n\\(len([for a in _n for b in _n for c in _n for d in _n if a < 0 {a}]))"').replace(
  "_few: list.Range(0, 2, 1)",
  "_n: list.Range(0, 1000, 1)",
);

test("an endless module is ended by Stop and by the deadline, and the next edit runs", async ({ page }) => {
  const cutShort = page.getByRole("alert").filter({ hasText: "cut short" });
  await open(page, cueScenario());
  await expect(page.getByRole("button", { name: "Add event", exact: true })).toBeEnabled();
  await expect(page.getByRole("button", { name: "Stop" })).toBeHidden();
  await setText(page, ENDLESS);
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(page.getByRole("alert").filter({ hasText: "you pressed Stop" })).toBeVisible();
  await setText(page, cueModule('"after-stop"'));
  await expect(passes(page)).toContainText("after-stop");

  await setText(page, ENDLESS);
  await expect(cutShort).toBeVisible({ timeout: 60_000 });
  await setText(page, cueModule('"after-deadline"'));
  await expect(passes(page)).toContainText("after-deadline");
  await expect(cutShort).toBeHidden();
});

test("a failed WebAssembly download is tried again on the next edit", async ({ page, context }) => {
  await context.route("**/*.gzip", (route) => route.abort());
  await page.goto(await linkTo(cueScenario()));
  await expect(page.getByRole("alert").filter({ hasText: /cannot load the cue/i })).toBeVisible();
  await context.unrouteAll();
  await setText(page, cueModule('"recovered"'));
  await expect(passes(page)).toContainText("recovered");
});

test("without the editor's code, the files can still be edited", async ({ page }) => {
  await page.route("**/assets/mount-*.js", (route) => route.abort());
  await page.goto(await linkTo(patchScenario()));
  await page.getByRole("textbox", { name: "composition.yaml" }).fill(patchScenario("plain")["composition.yaml"]);
  await expect(passes(page)).toContainText("plain");
});

const USES = [
  ["patches", patchScenario(), []],
  ["HCL", hclScenario(), ["hcl"]],
  ["a template", templateScenario(), ["template"]],
  ["CUE", cueScenario(), ["cue"]],
];

for (const [name, files, binaries] of USES) {
  test(`a scenario with ${name} downloads only its own binary and the API server's, and nothing from elsewhere`, async ({
    page,
    context,
    baseURL,
  }) => {
    const requested = [];
    // Each worker starts from a blob of the page's own.
    const isOwnBlob = (url) => url.startsWith(`blob:${new URL(baseURL).origin}/`);
    context.on("request", (request) => isOwnBlob(request.url()) || requested.push(request.url()));
    const xr = `# yaml-language-server: $schema=${baseURL}named-in-a-comment.json\n${files["xr.yaml"]}`;
    await open(page, { ...files, "xr.yaml": xr });
    await expect(page.getByRole("button", { name: "Add event", exact: true })).toBeEnabled();
    await page.getByRole("tab", { name: "xr.yaml" }).click();
    await expect.poll(() => requested.some((url) => url.includes("yaml-worker"))).toBe(true);
    await page.getByRole("button", { name: "Share" }).click();
    await expect(page.getByRole("textbox", { name: "Link" })).toHaveValue(/#v1/);
    await page.waitForLoadState("networkidle");
    expect(requested.filter((url) => !url.startsWith(baseURL) || url.includes("named-in-a-comment"))).toEqual([]);
    expect(requested.flatMap((url) => /\/([\w-]+)\.wasm/.exec(url)?.[1] ?? []).sort()).toEqual(
      [...binaries, "built-in-kinds", "custom-resources"].sort(),
    );
  });
}
