import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { bucketFunction, functionHandler, listen } from "../test/function-server.ts";
import { patchScenario, renameResource, setText, tab, XR } from "./editing.ts";
import { entry, pipeline, table } from "./screen.ts";
import { test } from "./served.ts";

test("a save on disk reloads the passes, and the page writes only when asked", async ({ page, serve }) => {
  const folder = await serve(patchScenario("first"));
  const composition = join(folder, "composition.yaml");
  await expect(table(page, "compose")).toContainText("first");
  writeFileSync(composition, patchScenario("second")["composition.yaml"]);
  await expect(table(page, "compose")).toContainText("second");

  await tab(page, "composition.yaml").click();
  await renameResource(page, "third");
  await expect(table(page, "compose")).toContainText("third");
  expect(readFileSync(composition, "utf8")).toContain("second");
  await page.getByRole("button", { name: "Save to disk" }).click();
  await expect.poll(() => readFileSync(composition, "utf8")).toContain("third");
});

test("a function over gRPC shows its passes, and a link carries them to a reader who lacks it", async ({
  page,
  serve,
  baseURL,
}) => {
  const { address, close } = await listen(functionHandler(bucketFunction));
  await serve(
    { ...pipeline(["kcl", "function-kcl"]), "xr.yaml": `${XR}  size: small\n` },
    "--function",
    `function-kcl=${address}`,
  );
  await expect(entry(table(page, "kcl"), "Desired", 2, /bucket/)).toBeVisible();
  await page.getByRole("button", { name: "Share" }).click();
  const field = page.getByRole("textbox", { name: "Link" });
  await expect(field).toHaveValue(/#v1/);
  const { hash } = new URL(await field.inputValue());
  close();

  await page.goto(baseURL + hash);
  await expect(entry(table(page, "kcl"), "Desired", 2, /bucket/)).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText(/stale/i);
  await tab(page, "xr.yaml").click();
  await setText(page, `${XR}  size: large\n`);
  await expect(page.getByRole("main")).toContainText(/stale/i);
});
