import { implementation } from "../../src/functions/kcl/index.ts";
import { printYaml } from "../../src/kube/print-yaml.ts";
import { readYaml } from "../../src/kube/yaml/read.ts";
import { requestFromJson, responseToJson } from "../../src/protocol/json.ts";
import { pipeline } from "../findings.ts";
import { languages } from "../languages.ts";

const XR = { apiVersion: "example.org/v1", kind: "App", metadata: { name: "demo" }, spec: { size: 2 } };

const inputOf = (spec) => ({ apiVersion: "krm.kcl.dev/v1alpha1", kind: "KCLInput", spec });

export const kclStep = (source, spec = {}) => ({
  step: "kcl",
  functionRef: { name: "function-kcl" },
  input: inputOf({ ...spec, source }),
});
export const kcl = (source, options) => pipeline([kclStep(source)], options);

export const resource = (name, rest = "") =>
  `{apiVersion = "example.org/v1", kind = "Bucket", metadata.name = "${name}"${rest && `, ${rest}`}}`;
export const meta = (kind, rest) => `{apiVersion = "meta.krm.kcl.dev/v1alpha1", kind = "${kind}", ${rest}}`;

export function setUp(spec, { files = {}, ...request } = {}) {
  const input = inputOf(typeof spec === "string" ? { source: spec } : spec);
  const all = { "composition.yaml": printYaml(input), ...files };
  const [locator] = readYaml("composition.yaml", all["composition.yaml"]);
  const scenario = { files: new Map(Object.entries(all)), settings: { mounts: new Map() } };
  const message = requestFromJson({
    ...request,
    observed: { composite: { resource: XR }, ...request.observed },
    input,
  });
  const lineOf = ({ file, line }) => all[file].split("\n")[line - 1].trim();
  return { environment: { scenario, languages, input: locator }, message, lineOf };
}

/** Calls the function once. `lineOf` gives the text that a range starts on. */
export async function call(spec, request) {
  const { environment, message, lineOf } = setUp(spec, request);
  const { response, error, notes } = await implementation.create(environment)(message, { now: 0, seed: 1 });
  const json = response && responseToJson(response);
  const fatal = json?.results?.find(({ severity }) => severity === "SEVERITY_FATAL")?.message;
  return { response: json, resources: json?.desired?.resources, fatal, error, notes, lineOf };
}
