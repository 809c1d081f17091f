import { describe, expect, test } from "vitest";
import {
  composes,
  cue,
  existing,
  extraStep,
  findingsOf,
  fixed,
  hcl,
  object,
  pipeline,
  requires,
  template,
} from "../../../test/findings.ts";
import { functionYaml, scenarioWith, templateStep } from "../../../test/pipelines.ts";
import { traceOf } from "../../../test/scenarios.ts";

const MAP = { apiVersion: "v1", kind: "ConfigMap" };
const CFG = { ...MAP, matchName: "settings", namespace: "default" };
const given = { objects: [object("ConfigMap", "settings", { labels: { "example.org/tier": "gold" } })] };
const extra = (name, more) => extraStep({ into: "cfg", ...MAP, ref: { name }, ...more });
const cluster = (settings) => ({
  objects: [object("ConfigMap", "settings", { labels: { a: "b" } })],
  settings: { world: "cluster", ...settings },
});
const functions = { "functions.yaml": functionYaml("function-go-templating", "example.org/function-go-templating") };
const observed = [existing("a", "Bucket", "True")];
const ownRequirement = { requiredResources: [{ requirementName: "cfg", ...MAP, name: "settings" }] };

const CASES = {
  "near-miss": {
    "a namespace in a template": template(requires("cfg", { ...MAP, matchName: "settings" }), given),
    "a namespace in YAML": pipeline([extra("settings")], given),
    "a namespace in JSON": { ...pipeline([], given), ...scenarioWith([extra("settings")]) },
    "a namespace in a step's requirements": pipeline(
      [{ ...templateStep(composes("a")), requirements: ownRequirement }],
      given,
    ),
    "a namespace in CUE": cue(
      'requirements: cfg: {\n\tapiVersion: "v1"\n\tkind: "ConfigMap"\n\tmatchName: "settings"\n}',
      given,
    ),
    "a namespace in one line of CUE": cue(
      'requirements: cfg: {apiVersion: "v1", kind: "ConfigMap", matchName: "settings"}',
      given,
    ),
    "a namespace in CUE's shorthand": cue(
      'requirements: [string]: {apiVersion: "v1", kind: "ConfigMap"}\nrequirements: cfg: matchName: "settings"',
      given,
    ),
    "a name in a template": template(requires("cfg", { ...CFG, matchName: "setings" }), given),
    "a name in YAML": pipeline([extra("setings", { namespace: "default" })], given),
    "a label's key in CUE": cue(
      'requirements: cfg: {apiVersion: "v1", kind: "ConfigMap", matchLabels: tier: "gold"}',
      given,
    ),
    "a kind in HCL": hcl(
      'requirement cfg {\n select {\n apiVersion = "v1"\n kind = "Configmap"\n matchLabels = {}\n }\n}',
      given,
    ),
    "an object's boolean label": template(requires("cfg", { ...MAP, matchLabels: { public: "true" } }), {
      objects: [object("ConfigMap", "settings", { labels: { public: true } })],
    }),
  },
  "source-error": {
    "the ready annotation": template(composes("a", "    gotemplating.fn.crossplane.io/ready: true")),
    "an action in an annotation": template(composes("a", '    count: {{ len "abc" }}')),
  },
  "ignored-input": {
    "a label in a template": template(composes("a", "  labels: {team: core, public: true}")),
    "a label in CUE": cue(
      'resources: a: object: {\napiVersion: "v1"\nkind: "ConfigMap"\nmetadata: labels: public: true\n}',
    ),
  },
  invalid: {
    "a number in a template": template(composes("a", "data:\n  port: 80 # http", "ConfigMap")),
    "a boolean in CUE": cue('resources: a: object: {\napiVersion: "v1"\nkind: "ConfigMap"\ndata: debug: true\n}'),
    "a boolean in HCL": hcl(
      'resource a {\n body = { apiVersion = "v1", kind = "ConfigMap", data = { debug = true } }\n}',
    ),
  },
  "needs-rbac": { "a grant": template(requires("cfg", CFG), cluster({ deny: [MAP] })) },
  "missing-capability": { "a newer version": template(requires("cfg", CFG), cluster({ crossplane: "v1.20" })) },
  "not-ready": {
    "auto-ready and its Function": template(composes("a"), { observed, files: functions }),
    "auto-ready after CUE": cue('resources: a: object: {apiVersion: "example.org/v1", kind: "Bucket"}', { observed }),
  },
};

const asWindowsSaves = (files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [name, `\uFEFF${text.replaceAll("\n", "\r\n")}`]));

describe.each(Object.keys(CASES))("one click cures %s", (code) => {
  test.each(Object.keys(CASES[code]))("%s", async (title) => {
    for (const files of [CASES[code][title], asWindowsSaves(CASES[code][title])]) {
      const [finding] = await findingsOf(files, code);
      expect(finding?.fixes, finding?.message).toHaveLength(1);
      const cured = fixed(files, finding.fixes[0]);
      const { findings, reconciles } = await traceOf(cured);
      expect(findings.filter((each) => each.code === code || each.severity !== "info")).toEqual([]);
      expect(reconciles.at(-1).error).toBeUndefined();
      if (files["xr.yaml"].includes("\r")) expect(Object.values(cured).join("")).not.toMatch(/(?<!\r)\n/);
    }
  });
});

test("no edit is offered inside a quoted template, or for a value that is already quoted", async () => {
  const escaped = scenarioWith([templateStep(requires("cfg", { ...MAP, matchName: "settings" }))]);
  expect((await findingsOf({ ...pipeline([], given), ...escaped }, "near-miss"))[0]).not.toHaveProperty("fixes");
  const quoted = template(composes("a", "    gotemplating.fn.crossplane.io/ready: {{ true | quote }}"));
  expect((await findingsOf(quoted, "source-error"))[0]).not.toHaveProperty("fixes");
});
