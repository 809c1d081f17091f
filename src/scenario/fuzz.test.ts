import fc from "fast-check";
import { expect, it, vi } from "vitest";
import {
  BASIC,
  composed,
  composition,
  FUZZ,
  filesOf,
  INSPECTOR_LOG,
  mutated,
  object,
  xrd,
} from "../../test/scenario-samples.ts";
import { InputError } from "../kube/source.ts";
import { filesRead } from "./files-read.ts";
import { importFiles } from "./imports/import.ts";
import { inspectorScenario } from "./imports/inspector-scenario.ts";
import { inspectorTrace } from "./imports/inspector-trace.ts";
import { loadScenario } from "./load.ts";
import { safePath } from "./paths.ts";
import { exportZip } from "./sharing/export.ts";
import { decodeLink, encodeLink, LinkError } from "./sharing/link.ts";
import { redactSecrets } from "./sharing/redact.ts";
import { stripRuntimeAnnotations } from "./sharing/runtime-annotations.ts";
import { filesFromTxtar, filesToTxtar } from "./txtar.ts";

vi.setConfig({ testTimeout: 30_000 + 100 * FUZZ.numRuns });

const joined = (...parts) => fc.array(fc.constantFrom(...parts), { maxLength: 8 }).map((chosen) => chosen.join(""));
const anyPath = joined("a", " ", "é", '"', " --", " (escaped)", "__proto__").filter((path) => path !== "");
const anyText = joined("a", "\n", "\r\n", "\r", "-- a --", "-- ", " --", ">", "\uFEFF", "😀", " ");
const anyFiles = fc.array(fc.tuple(anyPath, anyText), { maxLength: 4 }).map((entries) => new Map(entries));

const SCENARIO = {
  "xr.yaml": object("AppClaim", "demo", "spec: &a {size: [1, 2]}\nstatus: {<<: *a}\n"),
  "apis/composition.yaml": composition(
    "App",
    "app",
    "      input:\n        fileSystem: {dirPath: /t}\n        hcl: |\n          a\n",
  ),
  "apis/xrd.yaml": xrd(),
  "dump.yaml": `${composed("a")}---\nkind: List\nitems:\n- {apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {a: "b"}}\n`,
  "functions.yaml": object(
    "Function",
    "f",
    "  annotations: {render.crossplane.io/runtime: Development}\n",
    "pkg.crossplane.io/v1",
  ),
  "scenario.yaml":
    "use: {xr: [xr.yaml]}\nmounts: {/t: t}\nuntil: 1m\ntimeline:\n- at: 1s\n  provider: {resource: a, status: {}}\n- {at: 2s, delete: {resource: a}}\n",
  "t/a.tmpl": "kind: Secret\ndata:\n  a: {{ . }}\n",
};

async function succeedsOrRefuses(action, type = InputError) {
  try {
    await action();
  } catch (error) {
    if (!(error instanceof type)) throw error;
    expect(error.message).not.toBe("");
  }
}

it("any files survive txtar and a link", async () => {
  const property = fc.asyncProperty(anyFiles, anyText, async (files, comment) => {
    if (files.size > 0) expect(filesFromTxtar(filesToTxtar(files, comment))).toEqual(files);
    const shared = { files, world: "cluster", crossplane: "v2.4" };
    expect(await decodeLink(await encodeLink(shared))).toEqual(shared);
  });
  await fc.assert(property, FUZZ);
});

it("a damaged link is refused, or gives the same files", async () => {
  const files = filesOf(BASIC);
  const link = `https://example.org/#${await encodeLink({ files, world: "cluster", crossplane: "v2.4" })}`;
  const open = async (text) => expect((await decodeLink(text)).files).toEqual(files);
  await fc.assert(
    fc.asyncProperty(mutated(link), (text) => succeedsOrRefuses(() => open(text), LinkError)),
    FUZZ,
  );
});

it("a damaged txtar or ZIP is refused, or has only safe paths", async () => {
  const zip = await exportZip(filesOf(BASIC));
  const bytes = fc.oneof(
    mutated(filesToTxtar(filesOf({ "a/b": "x", c: "-- d --\n" }))).map((text) => ["a.txtar", Buffer.from(text)]),
    mutated(Buffer.from(zip).toString("latin1")).map((text) => ["a.zip", Buffer.from(text, "latin1")]),
    fc.tuple(fc.nat(zip.length - 1), fc.nat(255)).map(([at, byte]) => ["a.zip", zip.with(at, byte)]),
  );
  const open = async ([path, content]) => {
    for (const each of (await importFiles([{ path, size: content.length, read: () => content }])).files.keys())
      expect(safePath(each)).toBe(each);
  };
  await fc.assert(
    fc.asyncProperty(bytes, (item) => succeedsOrRefuses(() => open(item))),
    FUZZ,
  );
});

it("a damaged scenario loads or names a place, and the files that it read load alike", () => {
  const damaged = fc
    .constantFrom(...Object.keys(SCENARIO))
    .chain((path) => mutated(SCENARIO[path]).map((text) => filesOf({ ...SCENARIO, [path]: text })));
  const objects = ({ xrs, observed, required }) =>
    [xrs, observed, required].map((each) => each.map(({ object }) => object));
  expect(loadScenario(filesOf(SCENARIO)).problem).toBeUndefined();
  const property = fc.property(damaged, (files) => {
    redactSecrets(files);
    expect(stripRuntimeAnnotations(stripRuntimeAnnotations(files).files).stripped).toEqual([]);
    const { scenario, problem } = loadScenario(files);
    if (problem)
      return void expect(problem.range.line).toBeLessThanOrEqual(
        files.get(problem.range.file).split(/\r\n?|\n/).length,
      );
    const carried = new Map(filesRead(scenario).map((path) => [path, files.get(path)]));
    expect(objects(loadScenario(carried).scenario)).toEqual(objects(scenario));
  });
  fc.assert(property, FUZZ);
});

it("a damaged inspector log is refused, or gives a trace and a scenario", async () => {
  const open = (log) => {
    expect(inspectorTrace(log).reconciles.length).toBeGreaterThan(0);
    loadScenario(inspectorScenario(log, 0));
  };
  await fc.assert(
    fc.asyncProperty(mutated(INSPECTOR_LOG), (log) => succeedsOrRefuses(() => open(log))),
    FUZZ,
  );
});
