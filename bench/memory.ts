import { execFileSync } from "node:child_process";
import type { Browser, Page } from "@playwright/test";
import { CASES, filesOf } from "./cases.ts";
import { atMost, figure, type Measurement } from "./measurement.ts";
import type { Site } from "./site.ts";
import { keystrokes } from "./typing.ts";
import { openCase, typistAt } from "./typist.ts";

/** Of the largest renderer, which is the only open page's. */
async function residentMegabytes(browser: Browser): Promise<number> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const ids = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  const kilobytes = execFileSync("ps", ["-o", "rss=", "-p", ids.join(",")], { encoding: "utf8" });
  return Math.max(...kilobytes.trim().split(/\s+/).map(Number)) / 1024;
}

/** Measuring the heaps collects their garbage. They leave out WebAssembly, which the process includes. */
async function megabytes(browser: Browser, page: Page): Promise<{ heaps: number; process: number }> {
  const bytes = await page.evaluate<number>("performance.measureUserAgentSpecificMemory().then(({ bytes }) => bytes)");
  return { heaps: bytes / 2 ** 20, process: await residentMegabytes(browser) };
}

export async function* memoryBenchmarks(site: Site): AsyncGenerator<Measurement> {
  for (const testCase of CASES.filter(({ language }) => language !== undefined)) {
    const files = filesOf(testCase);
    const page = await openCase(site, testCase, files);
    const type = await typistAt(page, files, testCase.edits.code);
    await keystrokes(type, 200, 0);
    const early = await megabytes(site.browser, page);
    await keystrokes(type, 1_800, 0);
    const late = await megabytes(site.browser, page);
    await page.close();
    for (const part of ["heaps", "process"] as const) {
      const name = `Memory after 2,000 edits, ${testCase.name}: ${part}`;
      yield atMost(name, late[part], "MB", early[part] * 1.1, `after 200: ${figure(early[part])} MB`);
    }
  }
}
