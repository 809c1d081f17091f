import { readdirSync } from "node:fs";
import { afterAll, expect, test, vi } from "vitest";
import { binariesIn } from "../../src/worker/node-binaries.ts";
import { readFolder } from "../scenarios.ts";
import { mutated, pick, seeded } from "./mutations.ts";

const RUNS = Number(process.env.FUZZ_RUNS ?? 7);
const FIRST_SEED = Number(process.env.FUZZ_SEED ?? 0);
const EDITS = 6;

const examples = readdirSync("examples/gallery").filter((name) => /^(0[125]|2|4|5|78)/.test(name));
const compile = binariesIn(new URL("../../.build/wasm/", import.meta.url));
const compiled = new Map();
afterAll(() => vi.resetModules());

/** A `run` with modules and evaluators of its own, and so with every cache empty. */
async function coldRunner() {
  vi.resetModules();
  const { run } = await import("../../src/run.ts");
  const { createLanguages } = await import("../../src/languages/languages.ts");
  const languages = createLanguages((name) => compiled.get(name) ?? compiled.set(name, compile(name)).get(name));
  return (files, overrides) => run(files, { languages }, overrides).then(JSON.stringify, String);
}

function editOne(files, random, edit) {
  const path = pick(
    random,
    [...files.keys()].filter((each) => !/\.(md|txt)$/.test(each)),
  );
  return new Map(files).set(path, edit(files.get(path), path));
}

function changeValue(text, random) {
  const value = pick(random, [
    ...text.matchAll(/(?<=(?<!kind|apiVersion)[:=] "?)[a-z0-9][\w-]*(?="?$)/gm),
    { 0: "", index: text.length },
  ]);
  return text.slice(0, value.index) + value[0] + (value[0] && random(10)) + text.slice(value.index + value[0].length);
}

/** Each gives the next files from those so far. A blank line changes only positions, which caches tend to forget. */
const KINDS_OF_EDIT = [
  (history, random) => editOne(history.at(-1), random, (text) => changeValue(text, random)),
  (history, random) => editOne(history.at(-1), random, (text) => `\n${text}`),
  (history, random) => pick(random, history),
];

test.for(Array.from({ length: RUNS }, (_, index) => FIRST_SEED + index))(
  "after edits, a warm run equals a cold one (FUZZ_SEED=%i)",
  async (seed) => {
    const random = seeded(seed);
    const history = [readFolder(`examples/gallery/${examples[(seed * 5) % examples.length]}`)];
    const warm = await coldRunner();
    await warm(history[0]);
    for (let edit = 0; edit < EDITS; edit++) {
      const overrides = pick(random, [{}, {}, { world: "render" }, { crossplane: "v2.3" }]);
      await warm(mutated(history.at(-1), random), overrides);
      history.push(pick(random, KINDS_OF_EDIT)(history, random));
      await warm(history.at(-1), overrides);
    }
    const files = editOne(history.at(-1), random, (text) => `\n${text}`);
    const warmResult = await warm(files);
    expect(warmResult).toBe(await (await coldRunner())(files));
  },
);
