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

  /** Tab reaches a group of tabs or options, and the arrows move within it. */
  async function reach(element) {
    for (let presses = 0; presses < MOST_TABS; presses++) {
      const key = await element.evaluate((target) => {
        const active = document.activeElement;
        if (active === target) return undefined;
        if (target.closest("[role=tablist]")?.contains(active)) return "ArrowRight";
        return active.closest(".monaco-editor") ? "leave" : "Tab";
      });
      if (!key) return;
      // Tab indents in the editor, unless Escape came first.
      if (key === "leave") await page.keyboard.press("Escape");
      await page.keyboard.press(key === "leave" ? "Tab" : key);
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
    reach,
    press,
    sees: (selector, text) => expect.poll(() => textOf(selector), { timeout: 60_000 }).toMatch(text),
    /** A phone shows one pane at a time. */
    turnTo: async (pane) => viewport.width < 800 && press(pane, ".pane-switch label"),
  };
}
