import { describe, expect, test } from "vitest";
import { configMapStep, scenarioWith, templateStep, XR } from "./pipelines.ts";
import { traceOf } from "./scenarios.ts";

const MB = 1024 * 1024;
const working = scenarioWith([configMapStep()]);
const rendered = (files) => traceOf(files, { world: "render" });
const template = (text) => rendered(scenarioWith([templateStep(text)]));

async function expectWhole(running) {
  const { cutShort, reconciles } = await running;
  expect([cutShort, reconciles[0].error]).toEqual([undefined, undefined]);
}

describe("a scenario", () => {
  const withFiles = (count) => ({
    ...working,
    ...Object.fromEntries(Array.from({ length: count - 2 }, (_, i) => [`notes/${i}.txt`, ""])),
  });
  const ofSize = (bytes) => ({ ...working, "notes.txt": "x".repeat(bytes - Object.values(working).join("").length) });

  test("may have 2,000 files, and no more", async () => {
    await expectWhole(rendered(withFiles(2_000)));
    await expect(rendered(withFiles(2_001))).rejects.toThrow("2,000 files");
  });

  test("may hold 16 MB, and no more", async () => {
    await expectWhole(rendered(ofSize(16 * MB)));
    await expect(rendered(ofSize(16 * MB + 1))).rejects.toThrow("16 MB");
  });
});

describe("YAML", () => {
  const nested = (levels) => ({
    ...working,
    "xr.yaml": `${XR}status: ${"{a: ".repeat(levels - 1)}1${"}".repeat(levels - 1)}\n`,
  });
  const doubling = (times) => {
    const lines = Array.from({ length: times }, (_, i) => `  a${i + 1}: &a${i + 1} [*a${i}, *a${i}]\n`);
    return { ...working, "xr.yaml": `${XR}status:\n  a0: &a0 [word]\n${lines.join("")}` };
  };

  test.each(["render", "cluster"])("may nest 200 levels in the %s world, and no more", async (world) => {
    await expectWhole(traceOf(nested(200), { world }));
    await expect(traceOf(nested(201), { world })).rejects.toThrow(/^xr\.yaml:5: .*200 levels/);
  });

  test("may use aliases, but not to grow past the size limit", async () => {
    await expectWhole(rendered(doubling(10)));
    await expect(rendered(doubling(40))).rejects.toThrow(/^xr\.yaml:\d+: .*16 MB/);
  });
});

describe("a function call", () => {
  /** Each patch copies a megabyte of the XR into a resource. */
  const responding = (megabytes) => {
    const step = configMapStep();
    step.input.resources[0].patches = Array.from({ length: megabytes }, (_, i) => ({
      fromFieldPath: "status.big",
      toFieldPath: `data.k${i}`,
    }));
    return rendered({ ...scenarioWith([step]), "xr.yaml": `${XR}status: {big: ${"x".repeat(MB)}}\n` });
  };

  test("may return 3 MiB, and fails as gRPC's does past 4", async () => {
    await expectWhole(responding(3));
    const { reconciles, findings } = await responding(4);
    expect(reconciles[0].error).toMatch(/ResourceExhausted .* larger than max \(419\d{4} vs\. 4194304\)$/);
    expect(findings[0].message).toContain("That is the response");
  });

  test("may be sent more than 4 MiB only if its DeploymentRuntimeConfig says so", async () => {
    const files = { ...working, "xr.yaml": `${XR}status: {big: ${"x".repeat(4 * MB)}}\n` };
    const { reconciles, findings } = await rendered(files);
    expect(reconciles[0].steps[0].passes[0].error).toContain("received message larger than max");
    expect(findings[0].message).toContain("That is the request");
    const containers = [{ name: "package-runtime", args: ["--max-recv-message-size=5"] }];
    const config = JSON.stringify({
      apiVersion: "pkg.crossplane.io/v1beta1",
      kind: "DeploymentRuntimeConfig",
      metadata: { name: "default" },
      spec: { deploymentTemplate: { spec: { template: { spec: { containers } } } } },
    });
    await expectWhole(rendered({ ...files, "required-resources.yaml": config }));
  });

  test("may use 200 MB of evaluator memory and not 600, and the next call works", async () => {
    expect((await template('{{ $_ := repeat 600000000 "x" }}')).cutShort.limit).toContain("512 MB");
    await expectWhole(template('{{ $_ := repeat 200000000 "x" }}'));
  });
});
