import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test as base } from "@playwright/test";

/**
 * `serve` starts the built `fixpoint serve` on a new folder of files, and opens its page. A second call serves another
 * folder of the same name on the same port, and leaves the page as it is.
 */
export const test = base.extend({
  serve: async ({ page }, use) => {
    const parent = mkdtempSync(join(tmpdir(), "fixpoint-"));
    const servers = [];
    let port = "0";
    await use(async (files, ...flags) => {
      const folder = join(parent, String(servers.length), "my-repo");
      for (const [path, text] of Object.entries(files)) {
        mkdirSync(dirname(join(folder, path)), { recursive: true });
        writeFileSync(join(folder, path), text);
      }
      if (servers.at(-1)?.kill()) await once(servers.at(-1), "close");
      const child = spawn(process.execPath, ["dist/cli/fixpoint.js", "serve", folder, "--port", port, ...flags]);
      const url = String(await once(child.stdout, "data"));
      port = new URL(url).port;
      if (servers.push(child) === 1) await page.goto(url);
      return folder;
    });
    servers.at(-1)?.kill();
    rmSync(parent, { recursive: true });
  },
});
