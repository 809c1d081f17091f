import { expect, test } from "@playwright/test";
import { code, open, passes, patchScenario, setText, tab, XR } from "./editing.ts";
import { example, show, status, timeline } from "./screen.ts";
import { openFiles, paste } from "./sharing.ts";

const undo = (page) => page.getByRole("button", { name: "Undo", exact: true });
const redo = (page) => page.getByRole("button", { name: "Redo", exact: true });

async function rename(page, from, to) {
  await tab(page, from).click();
  await tab(page, from).press("F2");
  await page.getByRole("textbox", { name: "File name" }).fill(to);
  await page.keyboard.press("Enter");
  await expect(tab(page, to)).toBeVisible();
}

async function restart(page) {
  await page.getByRole("button", { name: "Add event", exact: true }).click();
  await page.getByRole("menuitem", { name: "Restart Crossplane" }).click();
  await expect(timeline(page).getByRole("button", { name: "Remove this event" })).toBeVisible();
}

test("one history undoes and redoes a deletion, a rename, an event and an import, past typing and a reload", async ({
  page,
}) => {
  const files = { ...patchScenario(), "notes.md": "worth keeping\n" };
  await open(page, files);
  await tab(page, "notes.md").click();
  await page.getByRole("button", { name: "File actions" }).click();
  await page.getByRole("menuitem", { name: "Delete notes.md" }).click();
  await rename(page, "composition.yaml", "pipeline.yaml");
  await restart(page);
  await paste(page, "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: pasted, namespace: default}\n");
  await tab(page, "xr.yaml").click();
  await setText(page, XR.replace("teal", "plum"));
  const last = await openFiles(page);

  await page.reload();
  for (let i = 0; i < 4; i++) await undo(page).click();
  expect(await openFiles(page)).toEqual({ ...files, "xr.yaml": XR.replace("teal", "plum") });
  for (let i = 0; i < 4; i++) await redo(page).click();
  expect(await openFiles(page)).toEqual(last);
});

test("an event is removed from its chip after a reload, and Undo brings it back", async ({ page }) => {
  const remove = timeline(page).getByRole("button", { name: "Remove this event" });
  await open(page, patchScenario());
  await restart(page);
  await page.reload();
  await remove.click();
  await expect(remove).toBeHidden();
  await undo(page).click();
  await expect(remove).toBeVisible();
});

test("the keyboard's focus survives a fix and its undo", async ({ page }) => {
  const files = example("01-missing-configmap");
  const required = files["required-resources.yaml"].replace("namespace: default", "namespace: elsewhere");
  await show(page, { ...files, "required-resources.yaml": required });
  const fix = page.getByRole("button", { name: "Move size-small to namespace default" });
  await fix.press("Enter");
  await expect(undo(page)).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(fix).toBeVisible();
  await expect(undo(page)).toBeFocused();
});

test("`use` follows the XR's file when it is renamed, and when that is undone", async ({ page }) => {
  const { "xr.yaml": xr, ...rest } = patchScenario();
  await open(page, {
    ...rest,
    "a.yaml": xr.replace("shop", "other"),
    "b.yaml": xr,
    "scenario.yaml": "use: {xr: b.yaml}\n",
  });
  await rename(page, "b.yaml", "c.yaml");
  await tab(page, "scenario.yaml").click();
  await expect(code(page)).toContainText("c.yaml");
  await expect(status(page)).toContainText("1 resource");
  await undo(page).click();
  await tab(page, "scenario.yaml").click();
  await expect(code(page)).toContainText("b.yaml");
  await expect(passes(page)).toContainText("bucket");
});
