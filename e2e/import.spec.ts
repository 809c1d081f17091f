import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "@playwright/test";
import { strToU8, zipSync } from "fflate";
import { INSPECTOR_LOG } from "../test/scenario-samples.ts";
import { code, expectAccessible, linkTo, open, passes, patchScenario, renameResource, XR } from "./editing.ts";

function folderOf(files) {
  const folder = test.info().outputPath("my repo");
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

async function pick(page, button, files) {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: button }).click();
  await (await chooser).setFiles(files);
}

async function paste(page, text) {
  await page.getByRole("button", { name: "Import" }).click();
  await page.getByRole("textbox", { name: "Paste" }).fill(text);
  await page.getByRole("dialog").getByRole("button", { name: "Import" }).click();
}

const REPOSITORY = {
  "apis/app/comp.yml": patchScenario("imported")["composition.yaml"],
  "examples/café shop.yaml": XR.replaceAll("\n", "\r\n"),
  "logo.png": Buffer.from([0x89, 0x50, 0, 0, 0xff, 1]),
  ".git/config": "[core]",
};

test.beforeEach(({ page }) => open(page, patchScenario()));

test("a picked folder opens as a draft of its own, and Back returns to the one before", async ({ page }) => {
  await renameResource(page, "mine");
  await page.getByRole("button", { name: "Import" }).click();
  await expectAccessible(page, "[role=dialog]");
  await pick(page, "Choose a folder", folderOf(REPOSITORY));
  await expect(passes(page)).toContainText("imported");
  await expect(page.getByRole("button", { name: "All files (2)" })).toBeVisible();
  await page.reload();
  await expect(passes(page)).toContainText("imported");
  await page.goBack();
  await expect(passes(page)).toContainText("mine");
});

test("a folder can be dropped on the editor", async ({ page, context }) => {
  const devtools = await context.newCDPSession(page);
  const data = { items: [], files: [folderOf(REPOSITORY)], dragOperationsMask: 1 };
  const drag = (type) => devtools.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
  await drag("dragEnter");
  await drag("dragOver");
  await expect(page.getByText("Drop to open")).toBeVisible();
  await drag("drop");
  await expect(passes(page)).toContainText("imported");
  await expect(page.getByText("Drop to open")).toBeHidden();
});

test("a link from another host is read without a request to it", async ({ page, baseURL }) => {
  const requested = [];
  page.on("request", (request) => requested.push(request.url()));
  const link = await linkTo(patchScenario("elsewhere"), { crossplane: "v2.3" });
  await paste(page, `https://fixpoint.invalid/app/${link.slice(2)}`);
  await expect(passes(page)).toContainText("elsewhere");
  await expect(page.getByRole("button", { name: /v2\.3/ })).toBeVisible();
  expect(requested.filter((url) => new URL(url).origin !== new URL(baseURL).origin)).toEqual([]);
});

test("an archive that leaves its folder is refused, and a file can be added to the open ones", async ({ page }) => {
  const buffer = Buffer.from(zipSync({ "../xr.yaml": strToU8(XR) }));
  await page.getByRole("button", { name: "Import" }).click();
  await pick(page, "Choose files", { name: "bad.zip", mimeType: "application/zip", buffer });
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("../xr.yaml");
  await page.getByRole("checkbox", { name: "Add to the open files" }).check();
  await pick(page, "Choose files", {
    name: "xr.yaml",
    mimeType: "text/yaml",
    buffer: Buffer.from(XR.replace("teal", "plum")),
  });
  await expect(code(page)).toContainText("plum");
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(code(page)).toContainText("teal");
});

test("a pasted XR joins a copy of the open files", async ({ page }) => {
  await paste(page, XR.replace("teal", "plum"));
  await expect(code(page)).toContainText("plum");
  await expect(passes(page)).toContainText("bucket");
  await page.goBack();
  await page.getByRole("tab", { name: "xr.yaml" }).click();
  await expect(code(page)).toContainText("teal");
});

test("an inspector log shows its passes, and becomes a scenario", async ({ page }) => {
  await paste(page, INSPECTOR_LOG);
  await expect(passes(page)).toContainText("default/cfg");
  await page.getByRole("button", { name: "Turn into a scenario" }).click();
  await expect(page.getByRole("tab", { name: "composition.yaml" })).toBeVisible();
  await expect(passes(page)).toContainText("default/cfg");
});
