import { printYaml } from "../src/kube/print-yaml.ts";
import { AUTO_READY, pipeline } from "./findings.ts";
import { templateStep } from "./pipelines.ts";
import { traceOf } from "./scenarios.ts";

/** A template's document for a composed resource. */
export function resource(name, { metadata, ...object }) {
  const annotations = { "gotemplating.fn.crossplane.io/composition-resource-name": name };
  return `---\n${printYaml({ ...object, metadata: { ...metadata, annotations } })}`;
}

export const managed = (name, kind, forProvider, metadata = {}) =>
  resource(name, { apiVersion: "ec2.aws.upbound.io/v1", kind, metadata, spec: { forProvider } });

/** Runs a template and function-auto-ready, or these steps, with automatic providers. The trace gains its `files`. */
export async function played(code, { settings, overrides, ...options } = {}) {
  const steps = typeof code === "string" ? [templateStep(code), AUTO_READY] : code;
  const all = JSON.parse(JSON.stringify({ world: "cluster", providers: "auto", ...settings }));
  const files = pipeline(steps, { ...options, settings: all });
  return { ...(await traceOf(files, overrides)), files };
}
