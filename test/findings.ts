import { expect, test } from "vitest";
import { printYaml } from "../src/kube/print-yaml.ts";
import { applyEdits } from "../src/kube/text.ts";
import { scenarioWith, templateStep } from "./pipelines.ts";
import { traceOf } from "./scenarios.ts";

/** A scenario for the render world, written as people write it. */
export function pipeline(steps, { objects = [], observed = [], settings = {}, files = {}, spec = {} } = {}) {
  const base = scenarioWith(steps);
  const composition = JSON.parse(base["composition.yaml"]);
  const stream = (name, list) => list.length > 0 && { [name]: list.map(printYaml).join("---\n") };
  return {
    ...base,
    "composition.yaml": printYaml({ ...composition, spec: { ...composition.spec, ...spec } }),
    "scenario.yaml": printYaml({ world: "render", ...settings }),
    ...stream("required-resources.yaml", objects),
    ...stream("observed-resources.yaml", observed),
    ...files,
  };
}

export const template = (text, options) => pipeline([templateStep(text)], options);

function stepOf(name, apiVersion, kind, input, step = name) {
  return { step, functionRef: { name: `function-${name}` }, input: { apiVersion, kind, ...input } };
}

export const hclStep = (text) =>
  stepOf("hcl", "hcl.fn.crossplane.io/v1beta1", "HclInput", { source: "Inline", hcl: `-- main.hcl --\n${text}\n` });
export const hcl = (text, options) => pipeline([hclStep(text)], options);

export const extraStep = (...extraResources) =>
  stepOf("extra-resources", "extra-resources.fn.crossplane.io/v1beta1", "Input", { spec: { extraResources } });
export const environmentStep = (...environmentConfigs) =>
  stepOf("environment-configs", "environmentconfigs.fn.crossplane.io/v1beta1", "Input", {
    spec: { environmentConfigs },
  });
export const sequenceStep = (...sequence) =>
  stepOf("sequencer", "sequencer.fn.crossplane.io/v1beta1", "Input", { rules: [{ sequence }] });
export const AUTO_READY = { step: "ready", functionRef: { name: "function-auto-ready" } };

/** The body of `out`, as a cuefn module. */
export function cue(body, { files, ...options } = {}) {
  const step = stepOf("cuefn", "cuefn.meigma.io/v1beta1", "Input", { module: "example.org/app@v0.1.0" });
  const module = {
    "module/cue.mod/module.cue": 'module: "example.org/app@v0"\nlanguage: version: "v0.16.0"\n',
    "module/app.cue": `package app\n\nout: {\ninput: {spec: {...}, requiredResources: [string]: [...], ...}\nresources: {}\n${body}\n}\n`,
  };
  return pipeline([step], { ...options, files: { ...module, ...files } });
}

export function object(kind, name, { namespace = "default", labels, ...rest } = {}) {
  const apiVersion = kind === "ConfigMap" ? "v1" : "example.org/v1";
  return { apiVersion, kind, metadata: { name, ...(namespace && { namespace }), ...(labels && { labels }) }, ...rest };
}

export function existing(key, kind = "Bucket", ready = undefined) {
  const base = object(
    kind,
    `demo-${key.replaceAll("_", "")}`,
    ready && { status: { conditions: [{ type: "Ready", status: ready }] } },
  );
  return { ...base, metadata: { ...base.metadata, annotations: { "crossplane.io/composition-resource-name": key } } };
}

/** A template's document for a composed resource. */
export function composes(name, rest = "", kind = "Bucket") {
  const { apiVersion } = object(kind, name);
  return `---\napiVersion: ${apiVersion}\nkind: ${kind}\nmetadata:\n  annotations:\n    gotemplating.fn.crossplane.io/composition-resource-name: ${name}\n${rest}\n`;
}

/** A template's document for a lookup. */
export function requires(key, selector) {
  const fields = printYaml(selector).replaceAll(/^(?=.)/gm, "    ");
  return `---\napiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1\nkind: ExtraResources\nrequirements:\n  ${key}:\n${fields}`;
}

export async function findingsOf(files, code) {
  return (await traceOf(files)).findings.filter((finding) => finding.code === code);
}

/**
 * `make(true)` has the fault, and `make(false)` is its nearest neighbour without it.
 * `says` are words of the message, and `on` is text of the line where it lands.
 */
export function raises(code, title, make, { severity = "warning", says = [], on } = {}) {
  test(`${code}: ${title}`, async () => {
    const files = make(true);
    const { findings } = await traceOf(files);
    const found = findings.find((each) => each.code === code && says.every((text) => each.message.includes(text)));
    expect(found, JSON.stringify(findings.map((each) => `${each.code}: ${each.message}`))).toMatchObject({ severity });
    if (on) expect(files[found.file].split("\n")[found.line - 1]).toContain(on);
    const near = await traceOf(make(false));
    const alarms = near.findings.filter(
      (each) => each.severity !== "info" || (each.code === code && severity === "info"),
    );
    expect(alarms.filter((each) => each.code === code || each.severity === "error")).toEqual([]);
  });
}

export function fixed(files, { edits }) {
  const edited = [...new Set(edits.map(({ file }) => file))].map((name) => [
    name,
    applyEdits(
      files[name] ?? "",
      edits.filter(({ file }) => file === name),
    ),
  ]);
  return { ...files, ...Object.fromEntries(edited) };
}
