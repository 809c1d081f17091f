import { existsSync, readdirSync } from "node:fs";
import { Ajv } from "ajv";
import { beforeAll, expect, test } from "vitest";
import { readFolder } from "../../test/scenarios.ts";
import { BUILT_INS } from "../functions/registry.ts";
import { parseYaml, parseYamlStream } from "../kube/yaml/read.ts";
import { schemas } from "./schemas.ts";
import { variantsOfXrd } from "./xr-schema.ts";

function checker(schema) {
  const validate = new Ajv({ strict: false, allErrors: true, validateFormats: false }).compile(schema);
  return (value) =>
    validate(value)
      ? []
      : validate.errors
          .filter(({ keyword }) => keyword !== "if")
          .map(({ instancePath, keyword, params }) => `${instancePath} ${params.additionalProperty ?? keyword}`);
}

const check = {};
beforeAll(async () => {
  const groups = BUILT_INS.flatMap(({ inputGroups }) => inputGroups);
  const { objects, settings } = await schemas({ type: "schemas", groups, xrds: [] });
  Object.assign(check, { objects: checker(objects), settings: checker(settings) });
}, 60_000);

test("no Composition or scenario.yaml that works raises an alarm", () => {
  const folders = ["examples/gallery", "test/recorded/render", "test/recorded/cluster"]
    .flatMap((parent) => readdirSync(parent).map((name) => `${parent}/${name}`))
    .filter((folder) => !existsSync(`${folder}/expected/error.txt`));
  const alarms = folders.flatMap((folder) => {
    const files = readFolder(folder);
    const found = [
      ...parseYamlStream(files.get("composition.yaml") ?? "").flatMap(check.objects),
      ...parseYamlStream(files.get("scenario.yaml") ?? "").flatMap(check.settings),
    ];
    return found.map((alarm) => `${folder}: ${alarm}`);
  });
  expect(folders.length).toBeGreaterThan(100);
  expect(alarms).toEqual([]);
}, 60_000);

test("a misspelt field is found in a step and in its function's input, but not in an unknown function's", () => {
  const composition = parseYaml(`
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  pipeline:
    - {step: a, functionRef: {name: a}, inputs: {}}
    - {step: b, functionRef: {name: b}, input: {apiVersion: pt.fn.crossplane.io/v1beta1, kind: Resources, resorces: []}}
    - {step: c, functionRef: {name: c}, input: {apiVersion: python.fn.crossplane.io/v1beta1, kind: Script, anything: 1}}
`);
  expect(check.objects(composition)).toEqual(["/spec/pipeline/0 inputs", "/spec/pipeline/1/input resorces"]);
});

const XRD = parseYaml(`
spec:
  group: example.org
  names: {kind: XApp}
  claimNames: {kind: App}
  versions:
    - name: v1
      schema:
        openAPIV3Schema:
          properties:
            spec:
              type: object
              required: [image, size]
              properties:
                image: {type: string, pattern: "(?i)^[a-z]+$", markdownDescription: "![](x)", $ref: elsewhere}
                size: {type: integer, default: 1, minimum: 0, exclusiveMinimum: true}
                extra: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {a: {type: string}}}
`);

test.each([
  ["a field with a default may be left out", { image: "a" }, []],
  ["Crossplane's own fields are known", { image: "a", crossplane: {}, compositionRef: {} }, []],
  ["an open object takes anything", { image: "a", extra: { b: 1 } }, []],
  ["a field that would be pruned is not", { image: "a", sise: 2 }, ["/spec sise"]],
  ["a strict bound holds", { image: "a", size: 0 }, ["/spec/size exclusiveMinimum"]],
  ["a required field is missed", {}, ["/spec required"]],
])("in an XR, %s", (_, spec, alarms) => {
  const variants = variantsOfXrd(XRD);
  expect(variants.map(({ kind }) => kind)).toEqual(["XApp", "App"]);
  expect(JSON.stringify(variants)).not.toMatch(/markdownDescription|\$ref/);
  expect(checker(variants[0].schema)({ spec })).toEqual(alarms);
});
