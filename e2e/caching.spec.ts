import { once } from "node:events";
import { createServer } from "node:http";
import { expect, test } from "@playwright/test";
import { staticFiles } from "../src/cli/serve/static-files.ts";
import { code, hclScenario, linkTo, passes } from "./editing.ts";

test.describe("on a host that lets nothing be cached for long", () => {
  test.use({ serviceWorkers: "allow" });

  test("a second visit downloads only the page", async ({ playwright, launchOptions }) => {
    // A context without a profile has its cache in memory, where the larger binaries do not fit.
    const context = await playwright.chromium.launchPersistentContext(test.info().outputPath("profile"), launchOptions);
    const send = staticFiles(process.env.FIXPOINT_APP ?? "dist/app");
    const requested = [];
    const server = createServer((request, response) => {
      requested.push(request.url);
      const writeHead = response.writeHead.bind(response);
      response.writeHead = (status, headers) => writeHead(status, { ...headers, "Cache-Control": "max-age=0" });
      if (!send(request.url.slice(1), response)) response.writeHead(404).end();
    });
    await once(server.listen(0, "127.0.0.1"), "listening");

    async function visit() {
      const page = await context.newPage();
      await page.goto(new URL(await linkTo(hclScenario()), `http://127.0.0.1:${server.address().port}`).href);
      await expect(passes(page)).toContainText("first");
      await expect(code(page)).toBeVisible();
      await expect(page.getByRole("status")).toContainText(/^Ready/);
      await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
      await page.waitForLoadState("networkidle");
      await page.close();
      return requested.splice(0).filter((path) => path.startsWith("/assets/"));
    }

    const first = await visit();
    expect(first).toContainEqual(expect.stringContaining("hcl.wasm"));
    expect((await visit()).filter((path) => first.includes(path))).toEqual([]);
    await context.close();
    server.close();
  });
});
