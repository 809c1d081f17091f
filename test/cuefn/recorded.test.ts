import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { implementation } from "../../src/functions/cuefn/index.ts";
import { cuefnRender } from "../../src/functions/cuefn/two-passes.ts";
import { printYaml } from "../../src/kube/print-yaml.ts";
import { parseYaml } from "../../src/kube/yaml/read.ts";
import { readFolder, traceOf } from "../scenarios.ts";
import { environmentOf } from "./step.ts";

const ROOT = "test/recorded/render";

function casesWith(...names) {
  return readdirSync(ROOT)
    .filter((name) => readdirSync(`${ROOT}/${name}/expected`).some((file) => names.includes(file)))
    .map((name) => {
      const files = readFolder(`${ROOT}/${name}`);
      const environment = environmentOf(files);
      const { input } = environment.scenario.compositions[0].object.spec.pipeline.find((step) => step.input?.module);
      return { name, files, environment, input };
    });
}

describe("cuefn render", () => {
  test.each(casesWith("cuefn-render.yaml", "cuefn-error.txt"))("$name", async ({ files, environment, input }) => {
    const { xrs, required } = environment.scenario;
    const fixtures = { xr: xrs[0].object, objects: required.map(({ object }) => object) };
    const verdict = await cuefnRender(environment, input.module, fixtures);
    expect("error" in verdict ? `${verdict.error}\n` : printYaml(verdict.printed)).toBe(
      files.get("expected/cuefn-error.txt") ?? files.get("expected/cuefn-render.yaml"),
    );
  });
});

describe("cuefn generate", () => {
  test.each(casesWith("xrd.yaml"))("$name", async ({ files, environment, input }) => {
    expect(await implementation.declaredXrd(input, environment)).toEqual(parseYaml(files.get("expected/xrd.yaml")));
  });
});

describe("the error behind a recorded failure", () => {
  test.each([
    ["cue-syntax-error", 9, /^missing ','/],
    ["cue-contract-too-old", 17, /from v0.2.0/],
    ["cue-requirements-before-seed", 12, /declare it: input: requiredResources: team/],
    ["cue-unguarded-index", 20, /has not been given "profile" yet/],
    ["cue-not-concrete", 7, /incomplete value string/],
    ["cue-spec-unknown-field", 7, /field not allowed/],
    ["cue-selector-both", 5, /exactly one of/],
  ])("%s", async (name, line, message) => {
    const [error] = (await traceOf(readFolder(`${ROOT}/${name}`))).reconciles[0].steps[0].passes[0].notes.errors;
    expect(error.message).toMatch(message);
    expect(error.range.line).toBe(line);
  });
});
