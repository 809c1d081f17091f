import { describe, expect, test } from "vitest";
import { conditionOf } from "../src/kube/conditions.ts";
import { outcomeOf } from "../src/trace/outcome.ts";
import { fixed } from "./findings.ts";
import { readFolder, traceOf } from "./scenarios.ts";
import { indent } from "./steps/call.ts";

const XR = `apiVersion: example.org/v1
kind: App
metadata:
  name: demo
  namespace: shop
  labels:
    tier: "1"
spec:
  size: 3
`;

const XRD = `apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: apps.example.org
spec:
  group: example.org
  names: {kind: App, plural: apps}
  versions:
  - name: v1
    served: true
    referenceable: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            x-kubernetes-validations:
            - {rule: self.size < 10, message: too big}
            properties:
              size:
                type: integer
`;

const CRD = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: databases.cloud.example.org
spec:
  group: cloud.example.org
  scope: Namespaced
  names: {kind: Database, plural: databases}
  conversion:
    strategy: Webhook
    webhook: {clientConfig: {service: {path: /convert}}, conversionReviewVersions: [v1]}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              version: {type: string, pattern: '^[0-9]+$'}
              plan: {type: string, enum: [Standard, Premium]}
`;

const header = (apiVersion, kind, name) => `---
apiVersion: ${apiVersion}
kind: ${kind}
metadata:
  name: ${name}
  annotations:
    {{ setResourceNameAnnotation "${name}" }}
`;

const TEMPLATE = `{{ $size := .observed.composite.resource.spec.size }}
${header("apps/v1", "Deployment", "web")}spec:
  replicas: {{ $size }}
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
      - name: app
        image: example.org/app
        env:
        - name: SIZE
          value: {{ $size | quote }}
      - name: proxy
        image: example.org/proxy
        imagePullPolicy: Always
        resources:
          limits:
            memory: 1Gi
${header("v1", "Secret", "login")}data:
  password: aHVudGVyMg==
${header("cloud.example.org/v1", "Database", "db")}spec:
  version: "15"
  plan: Standard
`;

const composition = (name, input) => `apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: app}
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  mode: Pipeline
  pipeline:
  - step: only
    functionRef: {name: ${name}}
    input:
${indent(input, 6)}`;

const GOOD = {
  "xr.yaml": XR,
  "xrd.yaml": XRD,
  "required-resources.yaml": CRD,
  "composition.yaml": composition(
    "function-go-templating",
    `apiVersion: gotemplating.fn.crossplane.io/v1beta1\nkind: GoTemplate\nsource: Inline\ninline:\n  template: |\n${indent(TEMPLATE, 4)}`,
  ),
};

function edited(files, before, after) {
  const [file, another] = Object.keys(files).filter((name) => files[name].includes(before));
  expect(another).toBeUndefined();
  return { ...files, [file]: files[file].replace(before, () => after) };
}

const errorsOf = async (files) => (await traceOf(files)).findings.filter(({ severity }) => severity === "error");
const lineOf = (files, { file, line }) => files[file].split("\n")[line - 1];

test("what a cluster accepts has no error, and nothing is unchecked", async () => {
  expect(await errorsOf(GOOD)).toEqual([]);
  expect(outcomeOf(await traceOf(GOOD))).toMatchObject({ resources: 3, unchecked: 0 });
});

test("an XR is not ready while a resource is refused, even if its function says that it is", async () => {
  const ready = GOOD["composition.yaml"].replaceAll(
    /^( *)(\{\{ setResourceName.*)$/gm,
    '$1$2\n$1gotemplating.fn.crossplane.io/ready: "True"',
  );
  const files = { ...GOOD, "composition.yaml": ready };
  expect(outcomeOf(await traceOf(files)).status).toBe("ready");
  expect(outcomeOf(await traceOf(edited(files, "plan: Standard", "plan: standard")))).toMatchObject({
    status: "not-ready",
    message: expect.stringContaining("Unsupported value"),
  });
});

test.each([
  ["replicas: {{ $size }}", 'replicas: "{{ $size }}"', "expected numeric"],
  ["replicas: {{ $size }}", "replicas: {{ $size | quote }}", "expected numeric"],
  ["value: {{ $size | quote }}", "value: {{ $size }}", "expected string, got 3"],
  ["image: example.org/proxy", "imgae: example.org/proxy", 'Did you mean "image"?'],
  ["imagePullPolicy: Always", "imagePull: Always", 'Did you mean "imagePullPolicy"?'],
  ["imagePullPolicy: Always", "imagePullPolicy: always", 'Did you mean "Always"?'],
  ["apiVersion: apps/v1", "apiVersion: apps/v1beta1", "served at apps/v1"],
  ["apiVersion: apps/v1", "apiVersion: app/v1", "served at apps/v1"],
  ["kind: Deployment", "kind: Deploymnet", 'Did you mean "Deployment"?'],
  ['version: "15"', "version: 15", "expected string"],
  ["plan: Standard", "plan: standard", "Unsupported value"],
  ["size: 3", 'size: "3"', "must be of type integer"],
  ["size: 3", "siez: 3", 'Did you mean "size"?'],
  ['tier: "1"', "tier: 1", "expected string"],
])("%s as %s is one error on its line, and its fix undoes it", async (before, after, says) => {
  const files = edited(GOOD, before, after);
  const errors = await errorsOf(files);
  expect(errors).toMatchObject([{ code: "invalid", message: expect.stringContaining(says) }]);
  expect(lineOf(files, errors[0])).toContain(after);
  expect(fixed(files, errors[0].fixes[0])).toEqual(GOOD);
});

test.each([
  ["memory: 1Gi", "memory: 1GB", "quantities must match"],
  ["password: aHVudGVyMg==", "password: hunter2!", "stringData"],
  ["replicas: {{ $size }}", "volumes: []", "The schema has spec.template.spec.volumes."],
  ["imagePullPolicy: Always", "volumes: []", "The schema has spec.template.spec.volumes."],
  ["type: integer", "{type: integer, required: true}", "required: must be of type array"],
  ["rule: self.size", "rule: self.siez", "undefined field 'siez'"],
  ["name: apps.example.org", "name: app.example.org", "must be spec.names.plural"],
  ["'^[0-9]+$'", "'^(?!x)'", "must be a valid regular expression"],
  ["enum: [Standard", "enums: [Standard", "unknown field"],
])("%s as %s is one error on its line", async (before, after, says) => {
  const files = edited(GOOD, before, after);
  const errors = await errorsOf(files);
  expect(errors).toMatchObject([{ code: "invalid", message: expect.stringContaining(says) }]);
  expect(lineOf(files, errors[0])).toContain(after);
});

test("an unknown field hides no other fault", async () => {
  const files = edited(edited(GOOD, "replicas:", "aeplicas:"), "value: {{ $size | quote }}", "value: 1");
  expect((await errorsOf(files)).map((error) => lineOf(files, error).trim().split(":")[0])).toEqual([
    "aeplicas",
    "value",
  ]);
});

test("a patch's misspelt target is fixed in the patch", async () => {
  const input = `apiVersion: pt.fn.crossplane.io/v1beta1
kind: Resources
resources:
- name: settings
  base: {apiVersion: v1, kind: ConfigMap}
  patches:
  - type: FromCompositeFieldPath
    fromFieldPath: metadata.name
    toFieldPath: data.name
`;
  const good = { "xr.yaml": XR, "composition.yaml": composition("function-patch-and-transform", input) };
  const files = edited(good, "toFieldPath: data", "toFieldPath: dtaa");
  expect(fixed(files, (await errorsOf(files))[0].fixes[0])).toEqual(good);
});

describe("an XR that is refused is never reconciled", () => {
  const legacy = XRD.replace("/v2", "/v1").replace("  versions:", "  claimNames: {kind: Site, plural: sites}\n$&");
  const claim = { ...GOOD, "xrd.yaml": legacy, "xr.yaml": XR.replace("App", "Site") };
  test.each([
    ["by a rule", edited(GOOD, "size: 3", "size: 30"), 'App.example.org "demo" is invalid: spec: Invalid value'],
    ["as a claim", edited(claim, "size: 3", "size: 30"), 'Site.example.org "demo" is invalid'],
    [
      "for its version",
      edited(GOOD, "- name: v1\n    served: true\n    ref", "- name: v2\n    served: true\n    ref"),
      "no matches",
    ],
  ])("%s", async (_, files, says) => {
    const trace = await traceOf(files);
    expect(trace.reconciles).toMatchObject([{ refused: true, steps: [], error: expect.stringContaining(says) }]);
    expect(outcomeOf(trace).status).toBe("failed");
    expect(trace.findings.filter(({ severity }) => severity === "error")).toMatchObject([{ file: "xr.yaml" }]);
  });
});

test("a kind with no CRD is counted as unchecked, with how to supply one", async () => {
  const { "required-resources.yaml": _, ...files } = GOOD;
  const trace = await traceOf(files);
  expect(trace.reconciles.at(-1).unchecked).toEqual(["db"]);
  expect(trace.assumptions).toEqual([expect.stringMatching(/^Database\..* add its CRD to the files/)]);
});

test("a resource that breaks a rule is not created, and leaves the XR unsynced with an event", async () => {
  const { reconciles } = await traceOf(readFolder("test/inputs/required-by-cel-rule"));
  const { composed, composite, events, error } = reconciles.at(-1);
  expect([composed, error, conditionOf(composite, "Synced").status]).toEqual([{}, undefined, "False"]);
  expect(events.find(({ type }) => type === "Warning").message).toContain("shards must be given");
});

test("a pattern that would backtrack for ever is matched as RE2 matches it", async () => {
  const { reconciles } = await traceOf(readFolder("test/inputs/pattern-hang"));
  expect(reconciles).toMatchObject([{ refused: true, error: expect.stringContaining("should match") }]);
});

test("each version that is not served has a finding that names the served one", async () => {
  const { reconciles, findings } = await traceOf(readFolder("test/inputs/unserved-versions"));
  expect(reconciles[0].error).toContain("no matches for kind");
  const served = findings.flatMap(({ message }) => /is served at (\w+\/\w+)/.exec(message)?.[1] ?? []);
  expect(served.sort()).toEqual(["apps/v1", "autoscaling/v2", "batch/v1", "policy/v1"]);
});
