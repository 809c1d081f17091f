import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { filesFromTxtar } from "../src/scenario/txtar.ts";

export const share = (page) => page.getByRole("button", { name: "Share", exact: true }).click();

export async function sharedLink(page) {
  const field = page.getByRole("textbox", { name: "Link" });
  await expect(field).toHaveValue(/#v1/);
  return field.inputValue();
}

export async function downloaded(page, label) {
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: label }).click();
  return readFileSync(await (await download).path());
}

export async function copiedIssue(page) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.getByRole("button", { name: "Copy as issue" }).click();
  return page.evaluate(() => navigator.clipboard.readText());
}

export async function importFile(page, name, buffer) {
  await page.getByRole("button", { name: "Import" }).click();
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Choose files" }).click();
  await (await chooser).setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(buffer) });
  await expect(page.getByRole("dialog")).toBeHidden();
}

export async function paste(page, text) {
  await page.getByRole("button", { name: "Import" }).click();
  await page.getByRole("textbox", { name: "Paste" }).fill(text);
  await page.getByRole("dialog").getByRole("button", { name: "Import" }).click();
  await expect(page.getByRole("dialog")).toBeHidden();
}

/** The files on screen, as a download gives them. */
export async function openFiles(page) {
  await share(page);
  const archive = String(await downloaded(page, "Download txtar"));
  await page.keyboard.press("Escape");
  return Object.fromEntries(filesFromTxtar(archive));
}
