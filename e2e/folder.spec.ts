import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { test as base, expect } from "@playwright/test";
import { staticFiles } from "../src/cli/serve/static-files.ts";
import { code, passes, patchScenario, setText, tab, XR } from "./editing.ts";

const APP = process.env.FIXPOINT_APP ?? "dist/app";

/** Speaks the protocol of `fixpoint serve DIR` for a folder that exists only in memory. */
const test = base.extend({
  disk: async ({ page }, use) => {
    const listeners = new Set();
    const send = (message) => {
      for (const listener of listeners) listener.write(`data: ${JSON.stringify(message)}\n\n`);
    };
    const disk = {
      files: patchScenario(),
      puts: [],
      readOnly: false,
      send,
      save(files) {
        disk.files = { ...disk.files, ...files };
        send({ name: "my-repo", files: disk.files });
      },
    };
    const server = createServer(async (request, response) => {
      if (request.url === "/") {
        const meta = '<meta name="fixpoint-serve" content="folder"></head>';
        response
          .setHeader("Content-Type", "text/html")
          .end(readFileSync(`${APP}/index.html`, "utf8").replace("</head>", meta));
      } else if (request.url !== "/api/files") {
        if (!staticFiles(APP)(request.url.slice(1), response)) response.writeHead(404).end();
      } else if (request.method === "GET") {
        listeners.add(response.writeHead(200, { "Content-Type": "text/event-stream" }));
        disk.save({});
      } else if (disk.readOnly) response.writeHead(403).end("xr.yaml is read-only");
      else {
        disk.puts.push(await json(request));
        disk.save(disk.puts.at(-1).files);
        response.writeHead(204).end();
      }
    });
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    await expect(passes(page)).toContainText("bucket");
    await use(disk);
    server.closeAllConnections();
    server.close();
  },
});

test("the page follows saves on disk with the selection kept, and shows the server's errors", async ({
  page,
  disk,
}) => {
  await passes(page)
    .getByRole("button", { name: /bucket/ })
    .first()
    .click();
  disk.send({ error: "it has more than 2,000 files" });
  await expect(page.getByRole("alert").filter({ hasText: "2,000 files" })).toBeVisible();
  disk.save({ "composition.yaml": disk.files["composition.yaml"].replace("ConfigMap", "Service") });
  await expect(passes(page).locator("[aria-current=true]")).toContainText("Service");
  await expect(page.getByText("2,000 files")).toBeHidden();
  expect(disk.puts).toEqual([]);
});

test("edits in the page outlive saves and a reload, and reach the disk only when asked", async ({ page, disk }) => {
  const edited = XR.replace("teal", "plum");
  await tab(page, "xr.yaml").click();
  await setText(page, edited);
  disk.save({ "composition.yaml": patchScenario("saved")["composition.yaml"] });
  await expect(passes(page)).toContainText("saved");
  await page.reload();
  await expect(code(page)).toContainText("plum");
  disk.save({ "xr.yaml": XR.replace("teal", "gold") });
  await expect(page.getByText("Also changed on disk")).toContainText("xr.yaml");
  await expect(code(page)).toContainText("plum");

  disk.readOnly = true;
  await page.getByRole("button", { name: "Save to disk" }).click();
  await expect(page.getByRole("alert").filter({ hasText: "xr.yaml is read-only" })).toBeVisible();
  expect(disk.puts).toEqual([]);
  disk.readOnly = false;
  await page.getByRole("button", { name: "Save to disk" }).click();
  await expect(page.getByRole("button", { name: "Save to disk" })).toBeDisabled();
  expect(disk.puts).toEqual([{ files: { "xr.yaml": edited } }]);
});
