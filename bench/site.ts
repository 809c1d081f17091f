import { join } from "node:path";
import { type Browser, chromium } from "@playwright/test";
import { findChromium, NO_CHROMIUM } from "../scripts/build/browser.ts";
import { giveUp } from "../scripts/build/command.ts";
import { fromRoot } from "../scripts/build/paths.ts";
import { hostStatically } from "../scripts/build/static-host.ts";

/** Only an isolated page may measure its memory. */
const ISOLATION = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

/** The production build on loopback, and a browser to open it in. */
export interface Site {
  readonly url: string;
  /** The last release's build, if there is one to compare with. */
  readonly released?: string;
  readonly browser: Browser;
  close(): Promise<void>;
}

export async function openSite(release: string | undefined): Promise<Site> {
  const executablePath = findChromium() ?? giveUp(NO_CHROMIUM);
  const host = await hostStatically(fromRoot("dist/app"), 0, ISOLATION);
  const released = release === undefined ? undefined : await hostStatically(join(release, "dist/app"), 0, ISOLATION);
  const browser = await chromium.launch({ executablePath, args: ["--enable-blink-features=ForceEagerMeasureMemory"] });
  async function close(): Promise<void> {
    await browser.close();
    host.close();
    released?.close();
  }
  return { url: host.url, released: released?.url, browser, close };
}
