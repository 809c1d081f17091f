import type { Page } from "@playwright/test";
import type { Files } from "../src/kube/source.ts";
import { encodeLink } from "../src/scenario/sharing/link.ts";
import type { Edit } from "./cases.ts";
import type { Site } from "./site.ts";

/** Runs in the page. It is text because the bundler of this script would add helpers that the page lacks. */
const INSTRUMENTS = `
  window.longTasks = [];
  new PerformanceObserver((list) => longTasks.push(...list.getEntries().map((task) => task.duration))).observe({ type: "longtask" });
  window.awaitPaint = (text) => {
    window.painted = new Promise((resolve) => {
      let pressed;
      addEventListener("keydown", (event) => { pressed = event.timeStamp; }, { capture: true, once: true });
      const details = document.querySelector('[aria-label="Details"]');
      const observer = new MutationObserver(() => {
        if (!details.textContent.includes(text)) return;
        observer.disconnect();
        // A message sent from an animation frame is heard once that frame is painted.
        requestAnimationFrame(() => {
          const { port1, port2 } = new MessageChannel();
          port1.onmessage = () => resolve(performance.now() - pressed);
          port2.postMessage(null);
        });
      });
      observer.observe(details, { subtree: true, childList: true, characterData: true });
    });
  };`;

export async function instrumentedPage({ browser }: Site): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(90_000);
  await page.addInitScript(INSTRUMENTS);
  return page;
}

/** A link to files in the cluster world, which is the app's default. */
export async function linkTo(app: string, files: Files): Promise<string> {
  const inCluster = new Map([...files].filter(([path]) => path !== "scenario.yaml"));
  return `${app}#${await encodeLink({ files: inCluster, world: "cluster", crossplane: "v2.4" })}`;
}

/** Opens an address, and shows a resource in the details. */
export async function openResource(site: Site, address: string, resource: string): Promise<Page> {
  const page = await instrumentedPage(site);
  await page.goto(address);
  const desired = page.getByRole("row").filter({ has: page.getByRole("rowheader", { name: /^Desired/ }) });
  await desired
    .getByRole("button", { name: new RegExp(`^\\w+ ${resource} `) })
    .last()
    .click();
  // "Object" is that tab's name in version 0.1.
  await page.getByRole("tab", { name: /^(Desired|Object)$/ }).click();
  await page.locator(".editor-host .view-lines").waitFor();
  return page;
}

/** Puts the cursor at an edit's place. The result types one more letter, and tells how long it took to be painted. */
export async function typistAt(page: Page, files: Files, { file, after }: Edit): Promise<() => Promise<number>> {
  const lines = (files.get(file) ?? "").split("\n");
  const line = lines.findIndex((text) => text.includes(after));
  const rest = lines[line]?.split(after)[1] ?? "";
  const name = file.split("/").at(-1);
  await page
    .getByRole("treeitem", { name })
    .or(page.getByRole("tablist", { name: "Files" }).getByRole("tab", { name }))
    .first()
    .click();
  await page.getByRole("textbox", { name: /^Editor/ }).focus();
  for (const key of [
    "ControlOrMeta+Home",
    ...Array(line).fill("ArrowDown"),
    "End",
    ...Array(rest.length).fill("ArrowLeft"),
  ]) {
    await page.keyboard.press(key);
  }
  let shown = /[\w.-]+$/.exec(after)?.[0] ?? "";
  return async () => {
    shown += "z";
    await page.evaluate(`awaitPaint(${JSON.stringify(shown)})`);
    await page.keyboard.press("z");
    return page.evaluate<number>("painted");
  };
}
