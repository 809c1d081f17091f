import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

export const NO_CHROMIUM =
  "Chromium is missing: install it with your package manager, or run `npx playwright install chromium`.";

function onPath(...names: string[]): string[] {
  return (process.env.PATH ?? "").split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
}

function firstThatExists(...paths: (string | undefined)[]): string | undefined {
  return paths.find((path) => path !== undefined && existsSync(path));
}

/** The browser that tests and benchmarks drive: the one named by CHROMIUM, one on the PATH, or Playwright's own. */
export function findChromium(): string | undefined {
  return firstThatExists(
    process.env.CHROMIUM,
    ...onPath("chromium", "chromium-browser", "google-chrome", "google-chrome-stable"),
    chromium.executablePath(),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  );
}

export function findFirefox(): string | undefined {
  return firstThatExists(
    process.env.FIREFOX,
    ...onPath("firefox", "firefox-esr"),
    "/Applications/Firefox.app/Contents/MacOS/firefox",
  );
}
