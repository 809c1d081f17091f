import { expect, test } from "vitest";
import { MODULE_FILE } from "../../../../test/cuefn/step.ts";
import { languages } from "../../../../test/languages.ts";
import { findCases } from "../../test-cases.ts";
import { runCase } from "./run-case.ts";

const MODULE = `package app
out: {
  input: {spec: size: <10, observedResources: {}}
  resources: a: object: size: input.spec.size
  if input.observedResources.a != _|_ {resources: a: ready: "Ready"}
}`;
const xr = (size) => `What it shows.\n-- xr.yaml --\nspec: {size: ${size}}\n`;
const OBSERVED = "metadata: {annotations: {crossplane.io/composition-resource-name: a}}\n";
const golden = (size, ready = "Unspecified") =>
  `requirements: {}\nresources:\n  a:\n    object:\n      size: ${size}\n    ready: ${ready}\nstatus: null\n`;

function run(text, mode = "default", code = MODULE) {
  const files = new Map([
    ["cue.mod/module.cue", MODULE_FILE],
    ["app.cue", code],
    ["tests/one.txtar", text],
  ]);
  return runCase(files, findCases(files)[0], languages, mode);
}

test("finds the cases directly in a module's tests folder", () => {
  const names = ["m/cue.mod/module.cue", "m/tests/b.txtar", "m/tests/a.txtar", "m/tests/deep/c.txtar", "tests/d.txtar"];
  expect(findCases(new Map(names.map((name) => [name, ""])))).toMatchObject([
    { name: "a", file: "m/tests/a.txtar", folder: "m" },
    { name: "b", file: "m/tests/b.txtar", folder: "m" },
  ]);
});

test.each([
  ["a partial want.cue", `${xr(1)}-- want.cue --\nresources: a: object: size: <5\nstatus: null\n`],
  ["a want.cue with a field that the result lacks", `${xr(1)}-- want.cue --\nresources: b: 1\n`],
  ["a golden saved with CRLF", `${xr(1)}-- want.yaml --\n${golden(1)}\n\n`.replaceAll("\n", "\r\n")],
  ["an expected error", `${xr(11)}-- error.txt --\n  out of bound\n\nsize\n`],
  [
    "steps",
    `${xr(1)}-- 1/observed.yaml --\n-- 1/want.yaml --\n${golden(1)}-- 2/observed.yaml --\n${OBSERVED}-- 2/want.cue --\nresources: a: ready: "Ready"\n`,
  ],
])("passes %s", async (_, text) => {
  expect(await run(text)).toEqual({ status: "PASS", detail: [] });
});

test.each([
  [
    `${xr(1)}-- want.cue --\nresources: a: object: size: 2\n`,
    /^# What it shows.\n\[want.cue\] .*conflicting values.*\n +one.txtar\/want.cue:5:29$/,
  ],
  [`${xr(1)}-- want.cue --\n{]\n`, /cannot compile want.cue/],
  [`${xr(1)}-- want.yaml --\n${golden(2)}`, /\n- {7}size: 2\n\+ {7}size: 1\n/],
  [`${xr(1)}-- error.txt --\nsize\n`, /succeeded with resources \[a\]/],
  [`${xr(11)}-- error.txt --\nsize\ncolour\n`, /does not contain \["colour"\]/],
  [xr(11), /\[render\] cannot render module "\."/],
  ["-- want.cue --\n", /missing required section "xr.yaml"/],
  ["-- xr.yaml --\nkind: App\n", /must carry a spec object/],
  ["\n-- xr.yaml --\nspec: {]\n", /cannot parse xr.yaml: line 3/],
  [`${xr(1)}-- xr.yaml --\n`, /duplicate section/],
  [`${xr(1)}-- wnat.cue --\n`, /unknown section "wnat.cue" \(valid/],
  [`${xr(1)}-- 1/error.txt --\n`, /steps allow only/],
  [`${xr(1)}-- error.txt --\n\n`, /at least one non-empty line/],
  [`${xr(1)}-- error.txt --\na\n-- want.cue --\n`, /cannot be combined with want.cue/],
  [`${xr(1)}-- want.cue --\n-- 1/observed.yaml --\n`, /move them into a step/],
  [`${xr(1)}-- 2/observed.yaml --\n`, /found step 2 without step 1/],
  [`${xr(1)}-- 1/want.cue --\n`, /step 1 needs an observed.yaml/],
  [`${xr(1)}-- observed.yaml --\nkind: Pod\n`, /Pod <unnamed> must set a non-empty/],
  [`${xr(1)}-- observed.yaml --\n${OBSERVED}---\n${OBSERVED}`, /duplicates stable name "a"/],
])("fails %j", async (text, expected) => {
  const { status, detail, rewritten } = await run(text);
  expect([status, rewritten]).toEqual(["FAIL", undefined]);
  expect(detail.join("\n")).toMatch(expected);
});

test("refuses observed resources that the module would ignore", async () => {
  const { detail } = await run(`${xr(1)}-- observed.yaml --\n${OBSERVED}`, "default", "package app\nout: input: {}");
  expect(detail[0]).toContain("does not declare out.input.observedResources");
});

test("seeds a golden after each step's observed.yaml, except in CI", async () => {
  const [first, second] = [`${xr(1)}-- 1/observed.yaml --\n`, `-- 2/observed.yaml --\n${OBSERVED}`];
  expect(await run(first + second)).toMatchObject({
    status: "SEED",
    rewritten: `${first}-- 1/want.yaml --\n${golden(1)}${second}-- 2/want.yaml --\n${golden(1, "Ready")}`,
  });
  expect(await run(first + second, "ci")).toEqual({
    status: "FAIL",
    detail: [expect.stringContaining("no expectations")],
  });
});

test("an update rewrites want.yaml, and never want.cue", async () => {
  const withGolden = (size) => `${xr(1)}-- want.yaml --\n${golden(size)}`;
  const wrong = "-- want.cue --\nstatus: 1\n";
  expect(await run(withGolden(2), "update")).toMatchObject({ status: "UPDATE", rewritten: withGolden(1) });
  expect(await run(withGolden(2) + wrong, "update")).toMatchObject({
    status: "FAIL",
    rewritten: withGolden(1) + wrong,
  });
  expect(await run(withGolden(1), "update")).toEqual({ status: "PASS", detail: [] });
});
