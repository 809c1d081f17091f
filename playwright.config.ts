import { defineConfig } from "@playwright/test";
import { findChromium } from "./scripts/build/browser.ts";

const port = process.env.FIXPOINT_PORT ?? "4180";
const baseURL = `http://127.0.0.1:${port}/fixpoint/`;

export default defineConfig({
  testDir: "e2e",
  outputDir: `test-results/${port}`,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  workers: 1,
  // A test that passes only the second time is reported as flaky.
  retries: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    baseURL,
    viewport: { width: 1440, height: 900 },
    // A service worker would answer before `page.route` could.
    serviceWorkers: "block",
    launchOptions: { executablePath: findChromium() },
  },
  projects: [
    { name: "chromium", grepInvert: /@firefox/ },
    { name: "firefox", testDir: "e2e/walk", use: { browserName: "firefox" } },
  ],
  webServer: {
    command: `npx tsx scripts/serve-static.ts ${process.env.FIXPOINT_APP ?? "dist/app"} ${port}`,
    url: baseURL,
  },
});
