import { expect } from "@playwright/test";

const MOST_TABS = 120;

/** Finds things by role and name, and works them by pointer or by keyboard alone. */
export async function visitor(browser, { viewport, byKeyboard }) {
  const page = await (await browser.createBrowserContext()).newPage();
  page.setDefaultTimeout(60_000);
  await page.setViewport(viewport);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));

  const find = (selector, name = "") =>
    page.waitForFunction(
      (selector, name) =>
        [...document.querySelectorAll(selector)].find(
          (each) =>
            each.checkVisibility() && !each.disabled && (each.ariaLabel ?? each.textContent).trim().startsWith(name),
        ),
      { polling: 100 },
      selector,
      name,
    );

  async function chord(modifier, key) {
    await page.keyboard.down(modifier);
    await page.keyboard.press(key);
    await page.keyboard.up(modifier);
  }

  /** Tab reaches a group of tabs or options, and the arrows move within it. */
  async function reach(element) {
    for (let presses = 0; presses < MOST_TABS; presses++) {
      const place = await element.evaluate((target) => {
        const active = document.activeElement;
        return {
          reached: active === target,
          inItsGroup: target.closest("[role=tablist]")?.contains(active),
          inEditor: active.closest(".monaco-editor") !== null,
          beyond: Boolean(active.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_PRECEDING),
        };
      });
      if (place.reached) return;
      // Tab indents in the editor, unless Escape came first.
      if (place.inEditor) await page.keyboard.press("Escape");
      if (place.inItsGroup) await page.keyboard.press("ArrowRight");
      else if (place.beyond) await chord("Shift", "Tab");
      else await page.keyboard.press("Tab");
    }
    throw new Error(`the keyboard does not reach ${await element.evaluate((target) => target.outerHTML)}`);
  }

  async function press(name, selector = "button") {
    const element = await find(selector, name);
    if (!byKeyboard) return element.click();
    await reach(element);
    await page.keyboard.press("Enter");
  }

  const textOf = (selector) => page.$$eval(selector, (all) => all.map((each) => each.textContent).join("\n"));
  return {
    page,
    errors,
    find,
    chord,
    reach,
    press,
    sees: (selector, text) => expect.poll(() => textOf(selector), { timeout: 60_000 }).toMatch(text),
    /** A phone shows one pane at a time. */
    turnTo: async (pane) => viewport.width < 800 && press(pane, ".pane-switch label"),
  };
}
