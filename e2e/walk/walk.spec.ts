// Driven by Puppeteer, since Playwright cannot drive a stock Firefox.
import { test as base, expect } from "@playwright/test";
import { launch } from "puppeteer-core";
import { findChromium, findFirefox } from "../../scripts/build/browser.ts";
import { REPOSITORY } from "./repository.ts";
import { visitor } from "./visitor.ts";

const DESK = { width: 1280, height: 720 };
const MANNERS = {
  "at 1280×720": { viewport: DESK },
  "on a phone": { viewport: { width: 390, height: 844 } },
  "in the dark theme, by keyboard": { viewport: DESK, dark: true, byKeyboard: true },
};
const STATUS = "[role=status]";
const REVIEW = '[aria-label="Review of this example"]';

const test = base.extend({
  stock: async ({ browserName }, use) => {
    const browser = await launch(
      browserName === "firefox"
        ? { browser: "firefox", executablePath: findFirefox() }
        : { executablePath: findChromium(), args: process.getuid?.() === 0 ? ["--no-sandbox"] : [] },
    );
    await use(browser);
    await browser.close();
  },
});

function drop(archive) {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([archive], "networks.txtar"));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}

for (const [title, manner] of Object.entries(MANNERS)) {
  test(`a newcomer drops a repository, fixes, plays, reviews and shares it, ${title}`, async ({ stock, baseURL }) => {
    const { page, errors, find, chord, reach, press, sees, turnTo } = await visitor(stock, manner);
    await page.goto(baseURL);
    await sees(STATUS, /^Ready/);
    if (manner.dark) await press("Use the dark theme");

    const archive = Object.entries(REPOSITORY).map(([path, text]) => `-- ${path} --\n${text}`);
    await page.evaluate(drop, archive.join(""));
    await turnTo("Examples");
    await sees('[aria-label="Examples and files"]', /production.*staging/s);

    await turnTo("Findings");
    await press("Add namespace shop");
    await turnTo("Passes");
    await sees(STATUS, /^Not ready.*1 resource/);
    await press("Play to Ready");
    await sees(STATUS, /^Ready.*2 resources/);

    await press("Review", "[role=tab]");
    await sees(REVIEW, /Created.*subnet.*vpc/);
    await press("Pin these files as the baseline");
    await turnTo("Files");
    await press("production.yaml", "[role=tab]");
    const editor = await find(".editor-host [role=textbox], .editor-host textarea");
    await (manner.byKeyboard ? reach(editor) : editor.focus());
    await chord("Control", "End");
    for (const key of ["ArrowLeft", "Backspace"]) await page.keyboard.press(key);
    await page.keyboard.type("5");
    await turnTo("Passes");
    await sees(REVIEW, /cidrBlock "10.0.1.0\/24" → "10.0.1.0\/25"/);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(manner.viewport.width);

    await press("Share");
    await press("Copy link");
    const linkField = await find("[role=dialog] input[readonly]");
    const plain = await linkField.evaluate(({ value }) => value);
    await (await find("[role=dialog] label", "Include the baseline")).click();
    await page.waitForFunction(({ value }, plain) => value.length > plain.length, {}, linkField, plain);

    const reader = await visitor(stock, manner);
    await reader.page.goto(await linkField.evaluate(({ value }) => value));
    await reader.sees(STATUS, /^Ready.*2 resources/);
    await reader.sees(REVIEW, /"10.0.1.0\/24" → "10.0.1.0\/25"/);
    expect([...errors, ...reader.errors]).toEqual([]);
  });
}

for (const example of ["missing-configmap", "three-step-pipeline", "deferred-rendering", "patches-and-transforms"]) {
  test(`${example} follows an edit of its XR @firefox`, async ({ stock, baseURL }) => {
    const { page, press, sees } = await visitor(stock, { viewport: DESK });
    await page.goto(`${baseURL}#example/${example}`);
    await press("xr.yaml", "[role=tab]");
    // The editor draws its lines anew as it colours them, and a locator tries again.
    await page.locator('::-p-xpath(//*[@class="view-line"][contains(., "name:")])').click();
    await page.keyboard.press("End");
    await page.keyboard.type("edited");
    await press("Result", "[role=tab]");
    await sees('[aria-label="Details"]', /edited/);
  });
}
