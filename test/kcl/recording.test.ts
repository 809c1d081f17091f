import { expect, test } from "vitest";
import { withoutKcl } from "../../src/languages/native.ts";
import { recordKcl } from "../../src/run/record-kcl.ts";
import { pairings, reviewExample } from "../../src/run/review.ts";
import { run } from "../../src/run.ts";
import { KCL_RECORDING } from "../../src/scenario/recorded.ts";
import { redactSecrets } from "../../src/scenario/sharing/redact.ts";
import { languages } from "../languages.ts";
import { readFolder } from "../scenarios.ts";
import { kcl, meta } from "./step.ts";

const HOW = "Start the engine.";
const noEngine = { languages: withoutKcl(languages, HOW) };
const recorded = async (files) => new Map([...files, ...(await recordKcl(files, { languages }))]);
const passesOf = ({ reconciles }) => reconciles.flatMap(({ steps }) => steps[0]?.passes ?? []);
const answers = (trace) => [...new Set(passesOf(trace).map(({ notes }) => notes.answeredBy))];
const LOOKUP = "examples/gallery/45-kcl-with-a-lookup";

test.each([LOOKUP, "examples/gallery/46-kcl-module", "test/inputs/kcl-resource-without-name"])(
  "with no engine, a recording of %s gives every pass and finding",
  async (folder) => {
    const files = await recorded(readFolder(folder));
    const [live, replayed] = [await run(files, { languages }), await run(files, noEngine)];
    const shown = (trace) => [
      trace.findings,
      passesOf(trace).map(({ request, response, notes }) => [request, response, notes.resources, notes.printed]),
    ];
    expect(shown(replayed)).toEqual(shown(live));
    expect([answers(live), answers(replayed)]).toEqual([[undefined], ["recorded"]]);
  },
);

test.each([
  ["composition.yaml", '"Database"', '"Table"'],
  ["xr.yaml", "gold", "bronze"],
])("after an edit of %s it is stale, and a warning says how to run it", async (file, before, after) => {
  const files = await recorded(readFolder(LOOKUP));
  const trace = await run(files.set(file, files.get(file).replace(before, after)), noEngine);
  expect(answers(trace)).toEqual(["stale"]);
  expect(trace.findings.filter(({ severity }) => severity !== "info")).toMatchObject([
    { message: expect.stringContaining(HOW) },
  ]);
});

test("a review does not take a stale recording for no change", async () => {
  const baseline = await recorded(readFolder(LOOKUP));
  const files = new Map(baseline).set(
    "composition.yaml",
    baseline.get("composition.yaml").replace('"database"', '"db"'),
  );
  const review = (host) => reviewExample(baseline, files, pairings(baseline, files, false)[0], {}, host);
  expect((await review({ languages })).deleted).toMatchObject([{ resource: "database" }]);
  expect((await review(noEngine)).failure.message).toContain(HOW);
});

test("with neither engine nor recording, or with a broken one, the error says what to do", async () => {
  const files = readFolder(LOOKUP);
  await expect(run(files, noEngine)).rejects.toThrow(HOW);
  await expect(run(files.set(KCL_RECORDING, "{}"), noEngine)).rejects.toThrow("delete it");
});

test("the secrets that the code makes are redacted, and the recording still fits", async () => {
  const value = 'base64.encode("-".join(["made", "up", "word"]))';
  const secret = `{apiVersion = "v1", kind = "Secret", metadata.name = "a", data.password = ${value}}`;
  const details = meta("CompositeConnectionDetails", `data.token = base64.encode("x" * 12)`);
  const own = new Map(
    Object.entries(kcl(`import base64\nitems = [${secret}, ${details}]`, { settings: { world: "cluster" } })),
  );
  const recording = await recordKcl(own, { languages });
  const { files } = redactSecrets(recording);
  for (const text of ["made-up-word", "x".repeat(12)].map(btoa)) {
    expect([recording, files].map((each) => each.get(KCL_RECORDING).includes(text))).toEqual([true, false]);
  }
  expect(answers(await run(new Map([...own, ...files]), noEngine))).toEqual(["recorded"]);
});
