import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { configMapStep, scenarioWith, templateStep, XR } from "../pipelines.ts";
import { fixpoint, folderWith } from "./command.ts";

const ARGS = ["render", "xr.yaml", "composition.yaml"];
const sortedDocuments = (text) => text.split(/^---\n/m).sort();

describe("render", () => {
  test.each([
    ["cue-webapp", ["-e", "required-resources.yaml"]],
    ["template-filesystem", []],
    ["pipeline-credentials", ["--function-credentials", "credentials.yaml"]],
    ["pipeline-xrd-defaults", ["--xrd", "xrd.yaml"]],
    ["pipeline-garbage-collection", ["-o", "observed-resources.yaml"]],
    ["pipeline-required-schemas", ["-s", "schemas"]],
  ])("prints what crossplane render printed for %s", async (name, flags) => {
    const folder = `test/recorded/render/${name}`;
    const inFolder = (arg) => (arg.startsWith("-") ? arg : `${folder}/${arg}`);
    const { stdout, stderr } = await fixpoint([
      "render",
      ...["xr.yaml", "composition.yaml", "functions.yaml", "-rc", ...flags].map(inFolder),
    ]);
    expect(stderr).toBe("");
    expect(sortedDocuments(stdout)).toEqual(sortedDocuments(readFileSync(`${folder}/expected/render.yaml`, "utf8")));
  });

  test("takes context from files and values, and values win", async () => {
    const folder = folderWith({ ...scenarioWith([configMapStep()]), "env.yaml": "tier: gold\n" });
    const flags = ["-c", "--context-files", "a=env.yaml;b=env.yaml", '--context-values=b={"n": 1, "m": 2}'];
    const { stdout } = await fixpoint([...ARGS, ...flags], folder);
    expect(stdout).toContain("  a:\n    tier: gold\n");
    expect(stdout).toContain('  b:\n    m: 2\n    "n": 1\n');
  });

  test("-x prints the XR's spec, and Docker's flags get a note", async () => {
    const folder = folderWith(scenarioWith([configMapStep()]));
    const { status, stdout, stderr } = await fixpoint(
      ["composition", ...ARGS, "-x", "--crossplane-binary", "x", "--cache-dir=y", "-f", "project.yaml"],
      folder,
    );
    expect(status).toBe(0);
    expect(stdout.split("---\n")[1]).toContain("  size: small\n");
    expect(stderr).toMatch(/^note: --crossplane-binary is ignored.*\n.*--cache-dir is ignored.*\n$/);
  });

  test.each([
    [["--crossplane-version", "v1.20.11"], false],
    [["--crossplane-image", "example.org/crossplane:v1.20.0-rc.1"], false],
    [["--crossplane-version", "v2.3.4"], true],
    [["--crossplane-version", "v2.1.0", "--crossplane", "v2.3"], true],
  ])("%j chooses the model", async (flags, isV2) => {
    const { status, stdout } = await fixpoint([...ARGS, ...flags], folderWith(scenarioWith([configMapStep()])));
    expect([status, stdout.includes("type: Synced")]).toEqual([0, isV2]);
  });

  test("takes --flag=value, --config before the command, ~/ and a long timeout, as upstream does", async () => {
    const folder = folderWith(scenarioWith([configMapStep()]));
    const flags = ["--include-context=true", "--include-function-results=no", "--timeout", "1000h"];
    const args = ["--config", "c.yaml", "render", "~/xr.yaml", "~/composition.yaml", ...flags];
    const { status, stdout } = await fixpoint(args, undefined, { HOME: folder, USERPROFILE: folder });
    expect([status, stdout.includes("kind: Context"), stdout.includes("kind: Result")]).toEqual([0, true, false]);
  });

  test("says that a List is not unpacked", async () => {
    const folder = folderWith({
      ...scenarioWith([configMapStep()]),
      "all.yaml": "apiVersion: v1\nkind: List\nitems: []\n",
    });
    expect(await fixpoint([...ARGS, "-e", "all.yaml"], folder)).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/^all\.yaml:2: note: a List stays one object/),
    });
  });

  test.each([
    [
      "a release with no model",
      ["--crossplane-version", "v2.1.0"],
      "--crossplane-version: fixpoint has no model of Crossplane v2.1.0, only of v2.4, v2.3, v1.20. To use one of those all the same, add --crossplane",
    ],
    [
      "a switch with another value",
      ["--include-context=maybe"],
      '--include-context: bool value must be true, 1, yes, false, 0 or no but got "maybe"',
    ],
    [
      "a function that no step calls",
      ["--function", "function-typo=127.0.0.1:1"],
      "--function function-typo: no step calls a function of that name. The steps call function-patch-and-transform",
    ],
    ["a folder without YAML", ["-e", "docs"], 'no YAML files found in "docs" (.yaml or .yml)'],
    ["a missing file", ["--xrd", "nope.yaml"], "nope.yaml: there is no such file or folder"],
    ["a bad duration", ["--timeout", "soon"], '--timeout: time: invalid duration "soon"'],
  ])("exits 1 on %s", async (_, flags, message) => {
    const folder = folderWith({ ...scenarioWith([configMapStep()]), "docs/a.md": "" });
    expect(await fixpoint([...ARGS, ...flags], folder)).toEqual({ status: 1, stdout: "", stderr: `${message}\n` });
  });

  test("a failing template prints its line and no documents", async () => {
    const folder = folderWith(scenarioWith([templateStep('{{ fail "no" }}')]));
    expect(await fixpoint(ARGS, folder)).toEqual({
      status: 1,
      stdout: "",
      stderr: expect.stringMatching(/^composition\.yaml:\d+: .*fail: no/),
    });
  });
});

describe("test", () => {
  test("--update writes a golden file, which then catches a change", async () => {
    const folder = folderWith(scenarioWith([configMapStep()]));
    expect(await fixpoint(["test", "."], folder)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("--update"),
    });
    expect(await fixpoint(["test", ".", "--update"], folder)).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^UPDATE/),
    });
    expect(await fixpoint(["test", "."], folder)).toMatchObject({ status: 0, stdout: expect.stringMatching(/^PASS/) });
    writeFileSync(join(folder, "xr.yaml"), XR.replace("small", "large"));
    expect(await fixpoint(["test", "."], folder)).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/- +size: small\n +\+ +size: large/),
    });
  });

  test("finds scenarios in subfolders, those that must fail among them", async () => {
    const { status, stdout } = await fixpoint(["test", "test/recorded/render", "--run", "patch-"]);
    expect(stdout).toMatch(/^PASS .*patch-invalid-input$/m);
    expect(stdout).toMatch(/^2\d passed, 0 failed/m);
    expect(status).toBe(0);
  });

  test("seeds a cuefn case that expects nothing, and then passes it", async () => {
    const folder = folderWith({
      "cue.mod/module.cue": 'module: "example.org/app@v0"\nlanguage: version: "v0.16.0"\n',
      "app.cue":
        'package app\n\nout: {\n\tinput: {...}\n\tresources: a: object: {apiVersion: "v1", kind: "ConfigMap", data: size: input.spec.size}\n}\n',
      "tests/small.txtar": `-- xr.yaml --\n${XR}`,
    });
    expect(await fixpoint(["test", ".", "--ci"], folder)).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^FAIL small/),
    });
    expect(await fixpoint(["test", "."], folder)).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^SEED small/),
    });
    expect(readFileSync(join(folder, "tests/small.txtar"), "utf8")).toMatch(/-- want\.yaml --.*size: small/s);
    expect(await fixpoint(["test", "."], folder)).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^PASS small/),
    });
  });
});
