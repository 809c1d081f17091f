import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import type { Page } from "@playwright/test";
import { type RealCrossplane, realCommand, renderArguments } from "./baselines.ts";
import { CASES, type Case, clusterObjects, filesOf, folderOf, KCL_CASE } from "./cases.ts";
import { fixpoint, inTurns } from "./commands.ts";
import { atMost, beside, figure, type Measurement, median } from "./measurement.ts";
import type { Site } from "./site.ts";
import { linkTo, openResource, typistAt } from "./typist.ts";

/** The browser is still optimising code during these, so they are not counted. */
const WARM_UP = { code: 20, data: 4 };
const KEYSTROKES = 15;
const PAUSE_MS = 250;
const LONG_TASK_MS = 50;

export async function keystrokes(type: () => Promise<number>, count: number, pause = PAUSE_MS): Promise<number[]> {
  const times: number[] = [];
  while (times.length < count) {
    await setTimeout(pause);
    times.push(await type());
  }
  return times;
}

/** The median keystroke at each address, for each edit. The pages take turns, so that a busy moment slows them alike. */
async function* typeInto(
  site: Site,
  testCase: Case,
  addresses: readonly string[],
): AsyncGenerator<{ name: string; medians: number[] }> {
  const pages: Page[] = [];
  for (const address of addresses) pages.push(await openResource(site, address, testCase.resource));
  for (const kind of ["code", "data"] as const) {
    const typists: { type: () => Promise<number>; times: number[] }[] = [];
    for (const page of pages)
      typists.push({ type: await typistAt(page, filesOf(testCase), testCase.edits[kind]), times: [] });
    for (let turn = 0; turn < WARM_UP[kind] + KEYSTROKES; turn++)
      for (const { type, times } of typists) times.push(...(await keystrokes(type, 1)));
    const name = `Keystroke to paint, ${testCase.name}, in the ${kind === "code" ? "code" : "XR"}`;
    yield { name, medians: typists.map(({ times }) => median(times.slice(-KEYSTROKES))) };
  }
  for (const page of pages) await page.close();
}

/** A case of real size stands beside real Crossplane, and a small one beside the last release. */
export async function* keystrokeBenchmarks(
  site: Site,
  cases: readonly Case[],
  real: RealCrossplane | undefined,
): AsyncGenerator<Measurement> {
  for (const testCase of cases) {
    const small = !testCase.generate;
    const apps = small && site.released ? [site.url, site.released] : [site.url];
    const addresses = await Promise.all(apps.map((app) => linkTo(app, filesOf(testCase))));
    const [rendered] = small ? [] : inTurns([realCommand(real, folderOf(testCase), renderArguments(testCase))], 9);
    for await (const { name, medians } of typeInto(site, testCase, addresses)) {
      const [ours = 0, released] = medians;
      yield small
        ? beside(name, ours, "ms", "last release", released, 1)
        : beside(name, ours, "ms", "real", rendered, 1 / 6);
    }
  }
}

/** KCL is native code, so its page comes from `fixpoint serve`. */
export async function* kclBenchmarks(site: Site): AsyncGenerator<Measurement> {
  const { program, args, cwd } = fixpoint(["serve", ".", "--port", "0"], folderOf(KCL_CASE));
  const server = spawn(program, args, { cwd, stdio: ["ignore", "pipe", "inherit"] });
  try {
    const address = String(await once(server.stdout, "data")).trim();
    for await (const { name, medians } of typeInto(site, KCL_CASE, [address]))
      yield atMost(name, medians[0] ?? 0, "ms", 150);
  } finally {
    server.kill();
  }
}

/** Types in the code, and then in the large file itself. */
export async function* longTaskBenchmarks(site: Site): AsyncGenerator<Measurement> {
  for (const testCase of CASES.filter(({ name }) => name === "template-network")) {
    const files = filesOf(testCase);
    files.set("required-resources.yaml", files.get("required-resources.yaml") + clusterObjects(2_000));
    const page = await openResource(site, await linkTo(site.url, files), testCase.resource);
    const inCode = await typistAt(page, files, testCase.edits.code);
    yield await longestTask(page, "in the template", inCode);
    await typistAt(page, files, { file: "required-resources.yaml", after: "name: object-0" });
    yield await longestTask(page, "in their file", () => page.keyboard.press("z").then(() => 0));
    await page.close();
  }
}

async function longestTask(page: Page, where: string, type: () => Promise<number>): Promise<Measurement> {
  await keystrokes(type, 10, 150);
  await page.evaluate("longTasks.length = 0");
  await keystrokes(type, 40, 150);
  await setTimeout(1_000);
  const tasks = await page.evaluate<number[]>("longTasks");
  const longest = tasks.length > 0 ? `longest ${figure(Math.max(...tasks))} ms` : undefined;
  const name = `Main-thread tasks over ${LONG_TASK_MS} ms in 40 keystrokes with 2,000 objects, typing ${where}`;
  return atMost(name, tasks.length, "tasks", 0, longest);
}
