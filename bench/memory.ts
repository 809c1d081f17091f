import { execFileSync } from "node:child_process";
import type { Browser, Page } from "@playwright/test";
import { type Case, filesOf } from "./cases.ts";
import { beside, figure, type Measurement } from "./measurement.ts";
import type { Site } from "./site.ts";
import { keystrokes } from "./typing.ts";
import { linkTo, openResource, typistAt } from "./typist.ts";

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

export async function* memoryBenchmarks(site: Site, cases: readonly Case[]): AsyncGenerator<Measurement> {
  for (const testCase of cases) {
    const files = filesOf(testCase);
    const page = await openResource(site, await linkTo(site.url, files), testCase.resource);
    const type = await typistAt(page, files, testCase.edits.code);
    await keystrokes(type, 200, 0);
    const early = await megabytes(site.browser, page);
    await keystrokes(type, 1_800, 0);
    const late = await megabytes(site.browser, page);
    await page.close();
    const name = `after 2,000 edits, ${testCase.name}`;
    yield beside(`The page's process ${name}`, late.process, "MB", "after 200,", early.process, 1.1);
    yield {
      name: `Its heaps ${name}`,
      value: late.heaps,
      unit: "MB",
      baseline: `after 200, ${figure(early.heaps)} MB`,
    };
  }
}
