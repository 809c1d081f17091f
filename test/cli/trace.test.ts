import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { configMapStep, PYTHON_STEP, scenarioWith, templateStep, XR } from "../pipelines.ts";
import { finished, fixpoint, folderWith, start } from "./command.ts";

const SECRET =
  "apiVersion: v1\nkind: Secret\nmetadata: {name: db, namespace: default}\nstringData: {password: hunter2}\n";
const working = scenarioWith([configMapStep()]);

describe("trace", () => {
  test("prints the passes side by side", async () => {
    const { status, stdout } = await fixpoint(["trace", "test/recorded/render/cue-chain-two-deep"]);
    expect(status).toBe(0);
    expect(stdout).toMatch(/Pass 1 · discarded +Pass 2 · discarded +Pass 3 · final/);
    expect(stdout).toMatch(/team +\[\] seeded empty +1 object +1 object/);
  });

  test("lets flags override scenario.yaml", async () => {
    const folder = folderWith({ ...working, "scenario.yaml": "crossplane: v1.20\nworld: cluster\n" });
    const { stdout } = await fixpoint(["trace", folder, "--json", "--world", "render", "--crossplane", "v2.3"]);
    expect(JSON.parse(stdout)).toMatchObject({
      version: 1,
      world: "render",
      crossplane: "v2.3",
      reconciles: [{ xr: "default/demo" }],
    });
  });

  test("exits 1 with the trace when the last reconcile failed", async () => {
    const { status, stdout } = await fixpoint([
      "trace",
      folderWith(scenarioWith([templateStep('{{ fail "no" }}')])),
      "--json",
    ]);
    expect(status).toBe(1);
    expect(JSON.parse(stdout).reconciles.at(-1).error).toContain("error calling fail: no");
  });

  test.each([
    ["broken YAML", { "xr.yaml": `${XR}status: [\n  a: b: c\n` }, /^xr\.yaml:\d+: /],
    ["a binary file", { "xr.yaml": Buffer.from([1, 0, 0, 255, 0, 7]) }, /xr\.yaml.*(binary|not text)/],
    [
      "an unknown function",
      scenarioWith([PYTHON_STEP]),
      /^composition\.yaml:\d+: .*not built in.*--function function-python=127/s,
    ],
  ])("exits 2 on %s, with the place and no stack", async (_, files, message) => {
    const { status, stdout, stderr } = await fixpoint(["trace", folderWith({ ...working, ...files })]);
    expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at /m);
  });

  test("exits 3 with the trace so far when a call never ends", async () => {
    const endless =
      "{{ if .observed.composite.resource.status }}{{ range 100000 }}{{ range 100000 }}{{ range 100000 }}{{ end }}{{ end }}{{ end }}{{ end }}";
    const { status, stdout } = await fixpoint(["trace", folderWith(scenarioWith([templateStep(endless)])), "--json"]);
    expect(status).toBe(3);
    expect(JSON.parse(stdout)).toMatchObject({
      cutShort: { limit: expect.stringContaining("10 s") },
      reconciles: [{ at: 0 }],
    });
  });

  test("colours only when asked, and never obeys a user's escapes", async () => {
    const folder = folderWith(scenarioWith([configMapStep({}, "a\x1b]0;title\x07\x9b2J")]));
    const coloured = await fixpoint(["trace", folder], undefined, { FORCE_COLOR: "1" });
    expect(coloured.stdout).toContain("\x1b[1m");
    expect(coloured.stdout).not.toContain("\x1b]");
    for (const flags of [[], ["--json"]]) {
      const { stdout } = await fixpoint(["trace", folder, ...flags], undefined, { FORCE_COLOR: "1", NO_COLOR: "1" });
      expect(stdout).toContain("a\\u001b]0;title\\u0007\\u009b2J");
      expect(stdout).not.toMatch(/[^\P{Cc}\n]/u);
    }
  });

  test("survives a closed pipe", async () => {
    const child = start(["trace", folderWith(scenarioWith([configMapStep({ big: "x".repeat(300_000) })])), "--json"]);
    await once(child.stdout, "data");
    child.stdout.destroy();
    expect(await finished(child)).toMatchObject({ status: 0, stderr: "" });
  });
});

describe("link and unpack", () => {
  test("a link gives the same trace and the same files", async () => {
    const folder = folderWith(working);
    const link = (await fixpoint(["link", folder, "--base", "https://example.org/play/"])).stdout.trim();
    expect(link).toMatch(/^https:\/\/example\.org\/play\/#/);
    expect((await fixpoint(["trace", link, "--json"])).stdout).toBe(
      (await fixpoint(["trace", folder, "--json"])).stdout,
    );
    const target = join(folderWith(), "new");
    expect((await fixpoint(["unpack", link, target])).status).toBe(0);
    for (const [path, text] of Object.entries(working)) expect(readFileSync(join(target, path), "utf8")).toBe(text);
  });

  test("secrets are redacted unless kept", async () => {
    const folder = folderWith({ ...working, "credentials.yaml": SECRET });
    const unpacked = async (...flags) => {
      const target = folderWith();
      await fixpoint(["unpack", (await fixpoint(["link", folder, ...flags])).stdout.trim(), target]);
      return readFileSync(join(target, "credentials.yaml"), "utf8");
    };
    expect(await unpacked()).not.toContain("hunter2");
    expect(await unpacked("--keep-secrets")).toBe(SECRET);
  });

  test("a cut-off link says so", async () => {
    const link = (await fixpoint(["link", folderWith(working)])).stdout.trim();
    expect(await fixpoint(["trace", link.slice(0, -40)])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/cut.off/i),
    });
  });

  test("nothing is overwritten", async () => {
    const target = folderWith({ "xr.yaml": "mine" });
    expect(await fixpoint(["unpack", folderWith(working), target])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("not empty"),
    });
    expect(readFileSync(join(target, "xr.yaml"), "utf8")).toBe("mine");
  });

  test.each([
    ["bad.txtar", "-- ok.yaml --\na: 1\n-- ../escaped.yaml --\nb: 2\n"],
    ["bad.zip", zipSync({ "ok.yaml": Buffer.from("a: 1\n"), "../escaped.yaml": Buffer.from("b: 2\n") })],
  ])("%s with a path that escapes writes nothing", async (name, content) => {
    const folder = folderWith({ [name]: content });
    expect(await fixpoint(["unpack", name, "out"], folder)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("../escaped.yaml"),
    });
    expect(readdirSync(folder)).toEqual([name]);
    expect(existsSync(join(folder, "escaped.yaml"))).toBe(false);
  });
});

test.each(["trace", "render", "link", "unpack", "test", "serve"])("%s --help has an example", async (name) => {
  expect(await fixpoint([name, "--help"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`Example:\n  fixpoint ${name} `),
  });
});
