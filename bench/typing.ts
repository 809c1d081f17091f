import { setTimeout } from "node:timers/promises";
import type { Page } from "@playwright/test";
import type { Baseline } from "./baselines.ts";
import { CASES, type Case, clusterObjects, filesOf } from "./cases.ts";
import { atMost, figure, type Measurement, median } from "./measurement.ts";
import type { Site } from "./site.ts";
import { openCase, typistAt } from "./typist.ts";

/** The browser is still optimising code during these, so they are reported apart. */
const WARM_UP = 30;
const KEYSTROKES = 21;
const PAUSE_MS = 300;
const LONG_TASK_MS = 50;

export async function keystrokes(type: () => Promise<number>, count: number, pause = PAUSE_MS): Promise<number[]> {
  const times: number[] = [];
  while (times.length < count) {
    await setTimeout(pause);
    times.push(await type());
  }
  return times;
}

export async function* keystrokeBenchmarks(
  site: Site,
  baselines: ReadonlyMap<Case, Baseline>,
): AsyncGenerator<Measurement> {
  for (const [testCase, { native, real }] of baselines) {
    const files = filesOf(testCase);
    const page = await openCase(site, testCase, files);
    for (const [kind, edit] of Object.entries(testCase.edits)) {
      const times = await keystrokes(await typistAt(page, files, edit), WARM_UP + KEYSTROKES);
      const value = median(times.slice(WARM_UP));
      const name = `Keystroke to paint, ${testCase.name}, ${kind}`;
      if (kind === "code")
        yield { name: `${name}, first ${WARM_UP}`, value: median(times.slice(0, WARM_UP)), unit: "ms" };
      const beside = native === undefined ? undefined : `native ${figure(native)} ms`;
      if (native !== undefined && edit.timesNative) yield atMost(name, value, "ms", native * edit.timesNative, beside);
      else if (real === undefined) yield { name, value, unit: "ms", baseline: beside };
      if (real !== undefined)
        yield atMost(
          name,
          value,
          "ms",
          real / edit.fasterThanReal,
          [`real ${figure(real)} ms`, beside].filter(Boolean).join(", "),
        );
    }
    await page.close();
  }
}

/** Types in the code, and then in the large file itself. */
export async function* longTaskBenchmarks(site: Site): AsyncGenerator<Measurement> {
  for (const testCase of CASES.filter(({ language }) => language === "template")) {
    const files = filesOf(testCase);
    files.set("required-resources.yaml", files.get("required-resources.yaml") + clusterObjects(2_000));
    const page = await openCase(site, testCase, files);
    const inCode = await typistAt(page, files, testCase.edits.code);
    yield await longestTask(page, "in the template", inCode);
    await typistAt(page, files, { file: "required-resources.yaml", after: "name: object-0" });
    yield await longestTask(page, "in their file", () => page.keyboard.press("z").then(() => 0));
    await page.close();
  }
}

async function longestTask(page: Page, where: string, type: () => Promise<number>): Promise<Measurement> {
  await keystrokes(type, 10);
  await page.evaluate("longTasks.length = 0");
  await keystrokes(type, 40, 150);
  await setTimeout(1_000);
  const tasks = await page.evaluate<number[]>("longTasks");
  const longest = tasks.length > 0 ? `longest ${figure(Math.max(...tasks))} ms` : undefined;
  return atMost(
    `Main-thread tasks over ${LONG_TASK_MS} ms in 40 keystrokes with 2,000 objects, typing ${where}`,
    tasks.length,
    "tasks",
    0,
    longest,
  );
}
