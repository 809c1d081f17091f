import { expect, test } from "@playwright/test";
import { code, linkTo, passes, patchScenario, renameResource } from "./editing.ts";

test("a worker that crashes is replaced on the next edit", async ({ page }) => {
  const started = page.waitForEvent("worker", (worker) => worker.evaluate(() => name === "evaluator"));
  await page.goto(await linkTo(patchScenario()));
  await expect(passes(page)).toContainText("bucket");
  await expect(code(page)).toBeVisible();
  const worker = await started;
  const closed = worker.waitForEvent("close");
  await worker.evaluate(() => void setTimeout(() => reportError(new Error("a crash")), 50));
  await closed;
  await renameResource(page, "recovered");
  await expect(passes(page)).toContainText("recovered");
});
