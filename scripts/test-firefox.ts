// The main job in a stock Firefox, which Playwright cannot drive: each language's example runs, and follows an edit.
import { launch } from "puppeteer-core";
import { buildAll } from "./build/all.ts";
import { findFirefox } from "./build/browser.ts";
import { giveUp } from "./build/command.ts";
import { hostStatically } from "./build/static-host.ts";

const EXAMPLES = ["missing-configmap", "three-step-pipeline", "deferred-rendering", "patches-and-transforms"];
const XR_TAB = '::-p-xpath(//*[@role="tab"][normalize-space()="xr.yaml"])';

const executablePath = findFirefox() ?? giveUp("Firefox is missing: install it, or name it in the FIREFOX variable.");
await buildAll();
const host = await hostStatically("dist/app");
const browser = await launch({ browser: "firefox", executablePath, defaultViewport: { width: 1440, height: 900 } });
try {
  for (const example of EXAMPLES) {
    const page = await browser.newPage();
    page.setDefaultTimeout(90_000);
    await page.goto(`${host.url}#example/${example}`);
    await page.waitForSelector(".editor-host .view-lines");
    await page.locator(XR_TAB).click();
    await page.locator('::-p-xpath(//*[@role="tab"][normalize-space()="Request"])').click();
    await page.locator('::-p-xpath(//*[@class="view-line"][contains(., "name:")])').click();
    await page.keyboard.press("End");
    await page.keyboard.type("edited");
    await page.waitForFunction(`document.querySelector('[aria-label="Details"]').textContent.includes("edited")`);
    await page.waitForFunction(`document.querySelector('[role="status"]').textContent.includes("resource")`);
    console.log(`${example} follows an edit in ${await browser.version()}`);
    await page.close();
  }
} finally {
  await browser.close();
  host.close();
}
