import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { INSPECTOR_LOG } from "../../../test/scenario-samples.ts";
import { traceOf } from "../../../test/scenarios.ts";
import { inspectorScenario } from "./inspector-scenario.ts";
import { inspectorTrace } from "./inspector-trace.ts";

it("shows the logged passes", () => {
  const { reconciles, assumptions } = inspectorTrace(INSPECTOR_LOG);
  expect(reconciles.map(({ at, xr }) => `${xr} ${at}`)).toEqual(["default/demo 0", "default/demo 5", "default/demo 9"]);
  expect(reconciles[0].steps[0].passes).toMatchObject([
    {
      discarded: true,
      verdict: "requirements-changed",
      fetched: [{ field: "resources", key: "cfg", objects: ["ConfigMap default/cfg"] }],
    },
    { discarded: false, verdict: "same-requirements", fetched: [] },
  ]);
  expect(reconciles[0].events).toEqual([
    { type: "Warning", reason: "ComposeResources", message: 'Pipeline step "custom": careful' },
  ]);
  expect(reconciles[2]).toMatchObject({
    error: expect.stringContaining('step "render": it broke'),
    steps: [{ outcome: "error" }],
  });
  expect(assumptions.join()).toMatch("from outside its requirements loop");
});

it("reads what kubectl logs prints, cut off at the end", () => {
  const noisy = `starting\n${INSPECTOR_LOG.replace(/^(?=\{)/gm, "[pod/x] 2026-01-15T10:30:00Z ")}{"meta":{"comp`;
  expect(inspectorTrace(noisy).reconciles).toEqual(inspectorTrace(INSPECTOR_LOG).reconciles);
  expect(inspectorTrace(noisy).assumptions).toContain("Line 14 is cut off, and is left out.");
});

it.each([
  [INSPECTOR_LOG.replace('"type":"RESPONSE"}', ""), 2, /not whole JSON/],
  [INSPECTOR_LOG.replace('"observed":{', '"observed":5,"x":{'), 1, /not a RunFunctionRequest/],
  ["=== REQUEST ===\n", 1, /--format=json/],
  ["nothing\n", 1, /no function call/],
])("refuses bad log %#", (log, line, message) => {
  expect(() => inspectorTrace(log)).toThrow(
    expect.objectContaining({ message: expect.stringMatching(message), range: { file: "inspector.jsonl", line } }),
  );
});

it.each([
  [{ source: "items = []" }, false],
  [{ source: "oci://example.org/app" }, true],
  [{ source: "import k8s", dependencies: 'k8s = "1.31"' }, true],
  [{}, true],
])("keeps the responses of the KCL step %j only if its code is elsewhere", (spec, kept) => {
  const input = { apiVersion: "krm.kcl.dev/v1alpha1", kind: "KCLInput", spec };
  const entries = INSPECTOR_LOG.trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  for (const { type, meta, payload } of entries)
    if (type === "REQUEST" && meta.stepName === "custom") payload.input = input;
  const log = entries.map((entry) => JSON.stringify(entry)).join("\n");
  expect(inspectorScenario(log, 1).has("recorded/function-python.json")).toBe(kept);
});

it("becomes a scenario that shows the passes which the log left out", async () => {
  const [{ steps, composed }] = (await traceOf(inspectorScenario(INSPECTOR_LOG, 1))).reconciles;
  expect(steps[0].passes).toHaveLength(2);
  expect(steps[0].passes[0].fetched).toMatchObject([{ key: "cfg", objects: ["ConfigMap default/cfg"] }]);
  expect(Object.keys(composed)).toEqual(["bucket"]);
});

const log = (name) => readFileSync(`test/inputs/inspector/${name}.jsonl`, "utf8");

it("claims no outcome for a pipeline whose end is not in the log", () => {
  const text = log("ends-mid-pipeline");
  const { reconciles } = inspectorTrace(text);
  expect(reconciles[0].incomplete).toBeUndefined();
  expect(reconciles[1]).toMatchObject({ incomplete: expect.stringContaining("step render comes next"), deleted: [] });
  expect(Object.keys(reconciles[1].composed)).toEqual(["d"]);
  expect(() => inspectorScenario(text, 1)).toThrow("incomplete");
  expect(inspectorScenario(text).get("composition.yaml")).toContain("step: render");
  const alone = inspectorTrace(text.split("\n").slice(4).join("\n"));
  expect(alone.reconciles).toMatchObject([{ incomplete: expect.stringContaining("desired d"), deleted: [] }]);
});

it("does not take a lost response for a failure", () => {
  const { reconciles, assumptions } = inspectorTrace(log("lost-response"));
  expect(reconciles).toMatchObject([{ error: undefined, steps: [{ passes: [{ verdict: "not-logged" }] }, {}] }]);
  expect(assumptions.join()).toContain("The response of step env in reconcile 1 is missing from the log");
});

it("keeps generations and connection detail keys, with a valid placeholder for each secret", async () => {
  const files = inspectorScenario(log("redacted-secret"));
  expect(files.get("required-resources.yaml")).toMatch(/^# Crossplane does not log secret values/);
  const [{ composed }] = (await traceOf(files)).reconciles;
  expect(composed.cm.data).toEqual({ pw: "REDACTED", gen: "3", conn: "UkVEQUNURUQ=" });
});
