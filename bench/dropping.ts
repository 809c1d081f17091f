import type { Page } from "@playwright/test";
import { fromRoot } from "../scripts/build/paths.ts";
import { atMost, figure, type Measurement } from "./measurement.ts";
import { repositoryFiles, writeFolder } from "./real-size.ts";
import type { Site } from "./site.ts";
import { instrumentedPage } from "./typist.ts";

const EXAMPLES = 100;
const FILES = 1_500;
const LONGEST_TASK_MS = 100;

/** Runs in the page, which knows best when the files were handed over and when the list appeared. */
const STOPWATCH = `
  addEventListener("change", () => { window.pickedAt = performance.now(); longTasks.length = 0; }, { capture: true });
  new MutationObserver(() => {
    if (document.querySelectorAll('[aria-label="Examples"] > li').length === ${EXAMPLES}) window.listedAt ??= performance.now();
  }).observe(document.body, { subtree: true, childList: true });`;

/** Runs in the page, and notes the example of each job that a worker is given. */
const COUNTER = `
  window.examplesRun = new Set();
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message, ...rest) {
    const example = (message?.job?.task ?? message?.job)?.overrides?.example;
    if (example !== undefined) examplesRun.add(example);
    post.call(this, message, ...rest);
  };`;

async function examplesRunAfterAnEdit(page: Page): Promise<number> {
  await page
    .locator(".introduction")
    .getByRole("button", { name: /^Network/ })
    .click();
  await page.evaluate(COUNTER);
  await page.getByRole("textbox", { name: /^Editor/ }).focus();
  for (const key of ["ControlOrMeta+End", "ArrowLeft", "z"]) await page.keyboard.press(key);
  await page.waitForFunction("examplesRun.size > 0");
  await page.waitForTimeout(3_000);
  return page.evaluate<number>("examplesRun.size");
}

export async function* droppingBenchmarks(site: Site): AsyncGenerator<Measurement> {
  const folder = writeFolder(fromRoot(".build/bench/dropped"), repositoryFiles(EXAMPLES, FILES));
  const page = await instrumentedPage(site);
  await page.goto(site.url);
  await page.locator(".editor-host .view-lines").waitFor();
  await page.getByRole("button", { name: "Import", exact: true }).click();
  await page.evaluate(STOPWATCH);
  await page.locator("input[webkitdirectory]").setInputFiles(folder);
  // Looking for an element by its role would itself be a long task.
  await page.locator(`.example-list > li:nth-child(${EXAMPLES}) .example-count`).waitFor({ timeout: 600_000 });
  const [listed = 0, played = 0, ...tasks] = await page.evaluate<number[]>(
    "[listedAt - pickedAt, performance.now() - pickedAt, ...longTasks]",
  );
  const rerun = await examplesRunAfterAnEdit(page);
  await page.close();
  const name = `A folder of ${FILES} files`;
  yield atMost(`${name}: its ${EXAMPLES} examples are listed`, listed / 1000, "s", 2);
  yield { name: `${name}: all are played to Ready`, value: played / 1000, unit: "s" };
  const over = tasks.filter((task) => task > LONGEST_TASK_MS);
  const longest = `longest ${figure(Math.max(0, ...tasks))} ms`;
  yield atMost(`${name}: main-thread tasks over ${LONGEST_TASK_MS} ms`, over.length, "tasks", 0, longest);
  yield atMost(`An edit of one of those ${EXAMPLES} XRs: examples that run again`, rerun, "example", 1);
}
