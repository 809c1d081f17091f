import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { implementation } from "../../src/functions/cuefn/index.ts";
import { cuefnRender } from "../../src/functions/cuefn/two-passes.ts";
import { printYaml } from "../../src/kube/print-yaml.ts";
import { parseYaml } from "../../src/kube/yaml/read.ts";
import { readFolder } from "../scenarios.ts";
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
