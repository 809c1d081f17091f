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
  await page.close();
  const name = `A folder of ${FILES} files`;
  yield atMost(`${name}: its ${EXAMPLES} examples are listed`, listed / 1000, "s", 2);
  yield { name: `${name}: all are played to Ready`, value: played / 1000, unit: "s" };
  const over = tasks.filter((task) => task > LONGEST_TASK_MS);
  const longest = `longest ${figure(Math.max(0, ...tasks))} ms`;
  yield atMost(`${name}: main-thread tasks over ${LONGEST_TASK_MS} ms`, over.length, "tasks", 0, longest);
}
