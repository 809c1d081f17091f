import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test as base, expect } from "@playwright/test";
import { staticFiles } from "../src/cli/serve/static-files.ts";
import { code, hclScenario, linkTo, passes, patchScenario, renameResource, setText, tab } from "./editing.ts";

const APP = process.env.FIXPOINT_APP ?? "dist/app";

/**
 * A host that sends no policy. After `deploy()` its page names other files, and the earlier ones are gone. `elsewhere`
 * is another origin, which would answer anyone.
 */
const test = base.extend({
  host: async ({ page: _ }, use) => {
    const send = staticFiles(APP);
    let release = "one";
    const heard = [];
    const host = createServer(({ url }, response) => {
      const page = readFileSync(`${APP}/index.html`, "utf8").replaceAll("./assets/", `./${release}/assets/`);
      if (url === "/") response.writeHead(200, { "Content-Type": "text/html" }).end(page);
      else if (!send(url.replace(`/${release}/`, ""), response)) response.writeHead(404).end();
    });
    const other = createServer(({ url }, response) => {
      heard.push(url);
      response.writeHead(200, { "Access-Control-Allow-Origin": "*" }).end();
    });
    const [url, elsewhere] = await Promise.all(
      [host, other].map(async (server) => {
        await once(server.listen(0, "127.0.0.1"), "listening");
        return `http://127.0.0.1:${server.address().port}/`;
      }),
    );
    const deploy = () => {
      release = "two";
    };
    await use({ url, elsewhere, heard, deploy });
    host.close();
    other.close();
  },
});

async function visit(page, { url }, files) {
  await page.goto(new URL(await linkTo(files), url).href);
  await expect(passes(page)).toBeVisible();
  await expect(code(page)).toBeVisible();
  // Until then the run is still fetching the API server's binaries.
  await expect(page.getByRole("status")).toContainText(/^(?:Ready|Not ready)/);
}

test("the page's policy holds in every worker, though the host sends no headers", async ({ page, host }) => {
  await visit(page, host, patchScenario());
  const names = () => Promise.all(page.workers().map((worker) => worker.evaluate(() => name).catch(() => "")));
  await expect.poll(names).toEqual(expect.arrayContaining(["evaluator", "assist", "yaml"]));
  const reach = (url) =>
    fetch(url).then(
      () => "reached",
      () => "refused",
    );
  const outcomes = await Promise.all(
    page.workers().map((worker) => worker.evaluate(reach, host.elsewhere).catch(() => "refused")),
  );
  expect(new Set(outcomes)).toEqual(new Set(["refused"]));
  expect(host.heard).toEqual([]);
});

test("after a deployment, a tab that needs another language reloads with its text", async ({ page, host }) => {
  await visit(page, host, patchScenario());
  await page.waitForLoadState("networkidle");
  host.deploy();
  await setText(page, hclScenario()["composition.yaml"]);
  await expect(page.getByRole("alert").filter({ hasText: "this tab was reloaded" })).toBeVisible();
  await expect(passes(page)).toContainText("first");
  await expect(code(page)).toContainText("function-hcl");
});

test("after a deployment, a tab that needs a dialog's code reloads with its text", async ({ page, host }) => {
  await visit(page, host, patchScenario());
  await renameResource(page, "mine");
  await tab(page, "xr.yaml").click();
  await page.waitForLoadState("networkidle");
  host.deploy();
  await page.getByRole("button", { name: "Share", exact: true }).click();
  await expect(page.getByRole("alert").filter({ hasText: "this tab was reloaded" })).toBeVisible();
  await expect(passes(page)).toContainText("mine");
  await expect(code(page)).toContainText("teal");
});
