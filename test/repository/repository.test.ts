import { spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { exampleFiles } from "../../src/scenario/example-files.ts";
import { findExamples } from "../../src/scenario/examples.ts";
import { importFiles } from "../../src/scenario/imports/import.ts";
import { loadScenario } from "../../src/scenario/load.ts";
import { zipOf } from "../../src/scenario/sharing/zip-writing.ts";
import { fixpoint, folderWith } from "../cli/command.ts";
import { functionYaml } from "../pipelines.ts";
import { readFolder, traceOf } from "../scenarios.ts";

const PLATFORM = "test/repository/platform";
const FILES = readFolder(PLATFORM);
const NO_HELM = { PATH: "" };

/** By id: the Composition, the status, the number of resources, and part of the message. */
const EXPECTED = {
  "examples/broken.yaml": ["apis/network/composition.yaml", "cannot-run", 0, "examples/broken.yaml:7: the ["],
  "examples/cache.yaml@cache-memcached": ["apis/cache/memcached.yaml", "ready", 1],
  "examples/cache.yaml@cache-redis": ["apis/cache/redis.yaml", "ready", 1],
  "examples/classic/queue.yaml": ["apis/classic/queue/composition.yaml", "ready", 1],
  "examples/database/default.yaml": ["apis/database/aws.yaml", "ready", 1],
  "examples/database/on-gcp.yaml": ["apis/database/gcp.yaml", "ready", 1],
  "examples/modern/queue.yaml": ["apis/modern/queue/composition.yaml", "ready", 1],
  "examples/network/small.yaml": ["apis/network/composition.yaml", "ready", 2],
  "examples/network/three-zones.yaml": ["apis/network/composition.yaml", "ready", 4],
  "examples/stack.yaml": ["apis/stack/composition.yaml", "ready", 6],
  "examples/staging/network.yaml": ["apis/network/composition.yaml", "ready", 2],
  "examples/storage/claim.yaml": ["apis/bucket/composition.yaml", "ready", 1],
  "examples/topic.yaml": ["chart/templates/composition.yaml", "cannot-run", 0, "With helm on the PATH"],
  "examples/unknown-function.yaml": ["apis/report/composition.yaml", "cannot-run", 0, "acme-function-report"],
  "examples/unserved-version.yaml": ["apis/gateway/composition.yaml", "failed", 0, "no matches for kind"],
  "operations/sweep.yaml": [null, "ready", 1],
  "project/examples/shop.yaml": ["project/apis/shop.yaml", "cannot-run", 0, "written in Go"],
  "project/examples/site.yaml": ["project/apis/site.yaml", "ready", 1],
  "tests/render/xr.yaml": ["apis/database/aws.yaml", "ready", 1],
};

const only = (pattern) => Object.fromEntries([...FILES].filter(([path]) => pattern.test(path)));
const rowsOf = ({ stdout }) => JSON.parse(stdout).examples;

describe("check", () => {
  test("runs every example, and names what it left out", async () => {
    const ended = await fixpoint(["check", "--json"], PLATFORM, NO_HELM);
    const rows = rowsOf(ended);
    expect(rows.map(({ id }) => id)).toEqual(Object.keys(EXPECTED));
    for (const { id, composition, status, resources, message } of rows) {
      const [file, outcome, count, said] = EXPECTED[id];
      expect([id, composition, status, resources, message]).toEqual([
        id,
        file,
        outcome,
        count,
        said ? expect.stringContaining(said) : "",
      ]);
    }
    expect(rows.find(({ name }) => name === "three-zones")).toMatchObject({
      unchecked: 3,
      findings: expect.any(Array),
    });
    expect(ended.stderr).toContain("placeholders: examples/templates/queue.yaml.");
    expect(ended.stderr).toContain("No example selects the Compositions in apis/idle/composition.yaml.");
    expect(ended.status).toBe(1);
  }, 120_000);

  test("takes CRDs from --crds, and puts a refusal on its line", async () => {
    const folder = folderWith(only(/^(?:crossplane|environment|apis\/network|examples\/network\/small)/));
    expect(await fixpoint(["check", folder])).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^✓ ready +examples\/network\/small.yaml +2 resources, 2 unchecked\n/),
    });
    const crds = folderWith({ "vpc.yaml": FILES.get("crds/network.yaml").replace("cidrBlock", "cidrBlocks") });
    const line =
      FILES.get("apis/network/composition.yaml")
        .split("\n")
        .findIndex((each) => /cidrBlock/.test(each)) + 1;
    expect(await fixpoint(["check", folder, "--crds", crds])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining(`apis/network/composition.yaml:${line}: error: `),
    });
  }, 60_000);

  test("prints no secret value", async () => {
    const files = only(/^(?:apis\/cache\/redis|examples\/cache)/);
    const secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\nstringData: {password: opensesame42}\n";
    const composition = files["apis/cache/redis.yaml"].replace("forProvider: {}", '{{ fail "opensesame42" }}');
    const folder = folderWith({ ...files, "apis/cache/redis.yaml": composition, "secret.yaml": secret });
    for (const flags of [[], ["--json"]]) {
      const { status, stdout, stderr } = await fixpoint(["check", folder, ...flags]);
      expect([status, stdout]).toEqual([1, expect.stringContaining("apis/cache/redis.yaml")]);
      expect(stdout + stderr).not.toContain("opensesame42");
    }
  }, 60_000);

  test("lets a file in another encoding stop only the example that needs it", async () => {
    const files = only(/^(?:apis\/cache\/redis|examples\/cache)/);
    const latin = Buffer.from(`# café\n${files["examples/cache.yaml"]}`, "latin1");
    expect(rowsOf(await fixpoint(["check", folderWith({ ...files, "old.yaml": latin }), "--json"]))).toMatchObject([
      { status: "ready" },
      { status: "cannot-run", message: expect.stringMatching(/^old.yaml:1: .*save it as UTF-8/) },
    ]);
  }, 60_000);

  test("exits 2 with nothing to run", async () => {
    for (const source of [folderWith(only(/^apis\/cache/)), "no-such-folder"])
      expect(await fixpoint(["check", source, "--json"])).toMatchObject({ status: 2, stdout: "" });
  });

  test("names a link that leads out, and refuses the example that needs it", async () => {
    const folder = folderWith(only(/^(?:apis\/cache\/redis|examples\/cache)/));
    symlinkSync(join(folderWith({ "outside.yaml": "world: render\n" }), "outside.yaml"), join(folder, "scenario.yaml"));
    const ended = await fixpoint(["check", folder, "--json"]);
    expect(ended.stderr).toContain("Skipped scenario.yaml: it is a symbolic link that leads out");
    expect(rowsOf(ended)).toMatchObject([{ status: "cannot-run" }]);
  });
});

test.each(["trace", "link"])(
  "%s lists the examples, and takes one with --xr",
  async (command) => {
    const listed = await fixpoint([command, PLATFORM], undefined, NO_HELM);
    expect([listed.status, listed.stdout]).toEqual([2, ""]);
    expect(listed.stderr).toMatch(/19 examples; choose one with --xr:\n {2}examples\/broken.yaml\n.*and 9 more/s);
    const xr = `${PLATFORM}/examples/database/on-gcp.yaml`;
    expect(await fixpoint([command, PLATFORM, "--xr", xr], undefined, NO_HELM)).toMatchObject({ status: 0 });
  },
  60_000,
);

// .ci/run installs helm.
describe.runIf(process.env.CI || !spawnSync("helm", ["version"]).error)("a Helm chart", () => {
  const chart = only(/^(?:chart\/|examples\/topic)/);

  test("is rendered in a folder, and its findings are in its templates", async () => {
    expect(rowsOf(await fixpoint(["check", folderWith(chart), "--json"]))).toMatchObject([
      { composition: "chart/templates/composition.yaml", status: "ready", resources: 1 },
    ]);
    const file = "chart/templates/composition.yaml";
    const text = `{{/* One\nand two. */}}\n${chart[file].replace("{{ .Values.partitions }}", "{{ `{{ div 1 0 }}` }}")}`;
    const line = text.split("\n").findIndex((each) => each.includes("div")) + 1;
    const [row] = rowsOf(await fixpoint(["check", folderWith({ ...chart, [file]: text }), "--json"]));
    expect(row.findings[0]).toMatchObject({ severity: "error", file, line });
  }, 60_000);

  test("that helm refuses says why", async () => {
    const folder = folderWith({ ...chart, "chart/templates/guard.yaml": '{{ required "name a zone" .Values.zone }}' });
    const [row] = rowsOf(await fixpoint(["check", folder, "--json"]));
    expect(row).toMatchObject({ status: "cannot-run", message: expect.stringContaining("name a zone") });
  }, 60_000);

  test("that requires values takes fixpoint-values.yaml, or else says which of its own it took", async () => {
    const file = "chart/templates/composition.yaml";
    const files = {
      ...chart,
      [file]: chart[file].replace(".Values.partitions", 'required "give a count" .Values.count'),
      "chart/environments/dev.yaml": "count: 1\n",
      "chart/files/status.yaml": "apiVersion: platform.example.org/v1\nkind: Topic\nstatus:\n  up: {{ $up }}\n",
    };
    const guessed = await fixpoint(["check", folderWith(files), "--json"]);
    expect(rowsOf(guessed)).toMatchObject([{ status: "ready" }]);
    expect(guessed.stderr).toMatch(/^chart\/Chart.yaml: .*environments\/dev.yaml was used/);
    const named = await fixpoint([
      "trace",
      folderWith({ ...files, "chart/fixpoint-values.yaml": "count: 77" }),
      "--json",
    ]);
    expect([named.stderr, named.stdout]).toEqual(["", expect.stringContaining('"partitions":77')]);
  }, 60_000);

  test("is never rendered from an archive", async () => {
    const archive = Object.entries(chart).map(([path, text]) => `-- ${path} --\n${text}`);
    const folder = folderWith({ "chart.txtar": archive.join("") });
    expect(rowsOf(await fixpoint(["check", "chart.txtar", "--json"], folder))).toMatchObject([
      { status: "cannot-run" },
    ]);
  });
});

describe("the nearest file", () => {
  test.each([
    ["examples/network/small.yaml", "eu-west-1"],
    ["examples/staging/network.yaml", "us-east-2"],
  ])("gives %s its EnvironmentConfig", async (example, region) => {
    const { reconciles } = await traceOf(FILES, { example });
    expect(reconciles.at(-1).composed.vpc.spec.forProvider.region).toBe(region);
  });

  test("is the same whatever the order and line ends of the files", () => {
    const saved = new Map(
      [...FILES].toReversed().map(([path, text]) => [path, `\uFEFF${text.replaceAll("\n", "\r\n")}`]),
    );
    expect(findExamples(saved)).toEqual(findExamples(FILES));
  });

  test("loads each example alike from the whole repository and from its own files", () => {
    const loaded = (files, example) => {
      const { scenario, problem } = loadScenario(files, { example });
      const parts = ["xrs", "compositions", "xrds", "functions", "required", "observed"];
      return problem ?? parts.map((part) => scenario[part].map(({ object }) => object));
    };
    for (const { id } of findExamples(FILES)) expect(loaded(exampleFiles(FILES, id), id)).toEqual(loaded(FILES, id));
  });

  test.each([
    ["a README beside its folder", "app/", "scenario.yaml"],
    ["two wrapping folders", "downloads/app/", "scenario.yaml"],
    ["a capital letter", "", "Scenario.yaml"],
  ])("is found in a ZIP with %s", async (_, folder, settings) => {
    const own = {
      "xr.yaml": FILES.get("examples/network/small.yaml"),
      "composition.yaml": FILES.get("apis/network/composition.yaml"),
      "required-resources.yaml": FILES.get("examples/staging/defaults.yaml"),
      [settings]: "crossplane: v2.3\n",
    };
    const entries = [["README.md", "Hello"], ...Object.entries(own).map(([path, text]) => [folder + path, text])];
    const zip = await zipOf(new Map(entries));
    const { files } = await importFiles([{ path: "app.zip", size: zip.length, read: () => zip }]);
    const { crossplane, reconciles } = await traceOf(files);
    expect([crossplane, reconciles[0].composed.vpc.spec.forProvider.region]).toEqual(["v2.3", "us-east-2"]);
  });

  test.each([
    ["prose", "# Notes\n\nThese are: the resources: that exist.\n"],
    ["an object that is not composed", "apiVersion: example.org/v1\nkind: Mocks\nresources: []\n"],
  ])("is skipped with a warning if it is shared state that holds %s", async (_, text) => {
    const files = { ...only(/^(?:apis\/cache\/redis|examples\/cache)/), "observed-resources.yaml": text };
    const { reconciles, findings } = await traceOf(files);
    expect(Object.keys(reconciles.at(-1).composed)).toEqual(["main"]);
    expect(findings).toContainEqual(expect.objectContaining({ severity: "warning", file: "observed-resources.yaml" }));
  });

  test("gives way, between rival XRDs, to the one that declares the XR's fields", () => {
    const xrs = { "a.yaml": "examples/modern/queue.yaml", "b.yaml": "examples/classic/queue.yaml" };
    const files = [
      ...Object.entries(only(/^apis\/\w+\/queue/)),
      ...Object.entries(xrs).map(([to, from]) => [to, FILES.get(from)]),
    ];
    expect(findExamples(new Map(files)).map(({ id, composition }) => [id, composition])).toEqual([
      ["a.yaml", "apis/modern/queue/composition.yaml"],
      ["b.yaml", "apis/classic/queue/composition.yaml"],
    ]);
  });

  test("supplies a package's Function that functions.yaml lacks", async () => {
    const files = {
      ...only(/^(?:crossplane|apis\/cache\/redis|examples\/cache)/),
      "examples/functions.yaml": functionYaml("other", "example.org/other"),
    };
    expect((await traceOf(files)).reconciles.at(-1).error).toBeUndefined();
  });

  test("is not another example's, when an xr.yaml has a composition.yaml beside it", async () => {
    const files = {
      "a/xr.yaml": FILES.get("examples/cache.yaml"),
      "a/composition.yaml": FILES.get("apis/idle/composition.yaml"),
      "b/xr.yaml": FILES.get("examples/cache.yaml"),
      "b/composition.yaml": FILES.get("apis/cache/redis.yaml"),
    };
    await expect(traceOf(files, { example: "a/xr.yaml" })).rejects.toThrow("(Idle) does not match XR's kind (Cache)");
  });
});

test("one CRD leaves the other kinds of its group unchecked, even in the XRD's group", async () => {
  const own = Object.entries(only(/^(?:environment|crds|apis\/network|examples\/network\/small)/));
  const trace = await traceOf(new Map(own.map(([path, text]) => [path, text.replaceAll("cloud.", "platform.")])));
  expect(trace.reconciles.at(-1)).toMatchObject({ unchecked: ["subnet-a"], composed: { vpc: {}, "subnet-a": {} } });
});

test("a claim may have publishConnectionDetailsTo on v1.20, and not on v2", async () => {
  const claim = `${FILES.get("examples/storage/claim.yaml")}  publishConnectionDetailsTo: {name: logs}\n`;
  const files = { ...only(/^apis\/bucket/), "claim.yaml": claim };
  const errorsOn = async (crossplane) =>
    (await traceOf(files, { crossplane })).findings.filter(({ severity }) => severity === "error");
  expect(await errorsOn("v1.20")).toEqual([]);
  expect(await errorsOn("v2.4")).toMatchObject([{ file: "claim.yaml", line: 8 }]);
});
