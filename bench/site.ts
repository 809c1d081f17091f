import { once } from "node:events";
import { createServer } from "node:http";
import { type Browser, chromium } from "@playwright/test";
import { findChromium, NO_CHROMIUM } from "../scripts/build/browser.ts";
import { giveUp } from "../scripts/build/command.ts";
import { fromRoot } from "../scripts/build/paths.ts";
import { staticFiles } from "../src/cli/serve/static-files.ts";

/** The production build on loopback, and a browser to open it in. */
export interface Site {
  readonly url: string;
  readonly browser: Browser;
  close(): Promise<void>;
}

export async function openSite(): Promise<Site> {
  const send = staticFiles(fromRoot("dist/app"));
  const server = createServer((request, response) => {
    // Only an isolated page may measure its memory.
    response
      .setHeader("Cross-Origin-Opener-Policy", "same-origin")
      .setHeader("Cross-Origin-Embedder-Policy", "require-corp");
    if (!send((request.url ?? "/").slice(1), response)) response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = server.address();
  const executablePath = findChromium() ?? giveUp(NO_CHROMIUM);
  const browser = await chromium.launch({ executablePath, args: ["--enable-blink-features=ForceEagerMeasureMemory"] });
  return {
    url: `http://127.0.0.1:${typeof address === "object" ? address?.port : ""}/`,
    browser,
    async close() {
      await browser.close();
      server.close();
    },
  };
}
