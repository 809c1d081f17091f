import { expect, test } from "vitest";
import {
  AUTO_READY,
  composes,
  cue,
  environmentStep,
  existing,
  hcl,
  hclStep,
  object,
  pipeline,
  raises,
  requires,
  sequenceStep,
  template,
} from "../../../test/findings.ts";
import { functionYaml, patchStep, templateStep, XR } from "../../../test/pipelines.ts";
import { traceOf } from "../../../test/scenarios.ts";

const BUCKET = { apiVersion: "example.org/v1", kind: "Bucket" };
const patching = (patch, base = BUCKET) =>
  patchStep([{ name: "a", base, patches: [{ toFieldPath: "spec.x", ...patch }] }]);
const hclBucket = (name, value = "1", more = "") =>
  `resource ${name} {\n${more} body = { apiVersion = "example.org/v1", kind = "Bucket", spec = { x = ${value} } }\n}\n`;
const CUE_BUCKET = 'resources: a: object: {apiVersion: "example.org/v1", kind: "Bucket"}';
const observed = [existing("a", "Bucket", "True")];

raises(
  "source-error",
  "a template",
  (bad) => template(composes("a", `spec: {x: {{ ${bad ? "nope" : "upper"} "a" }} }`)),
  { severity: "error", says: ['"render"', "nope"], on: "nope" },
);
raises("source-error", "CUE", (bad) => cue(`status: x: 1 & ${bad ? 2 : 1}`), {
  severity: "error",
  says: ["conflicting"],
  on: "status: x",
});
raises("source-error", "HCL that is only deferred", (bad) => hcl(hclBucket("a", `${bad ? "uper" : "upper"}("a")`)), {
  says: ["uper", '"a"'],
  on: "uper",
});
raises(
  "source-error",
  "a missing value printed",
  (bad) => template(composes("a", `spec:\n  size: {{ .observed.composite.resource.spec.${bad ? "sise" : "size"} }}`)),
  { says: ["<no value>", "spec.size", '"a"'], on: "sise" },
);
raises(
  "source-error",
  "missing credentials",
  (bad) =>
    pipeline([
      {
        ...templateStep(composes("a")),
        ...(bad && {
          credentials: [{ name: "login", source: "Secret", secretRef: { name: "robot", namespace: "default" } }],
        }),
      },
    ]),
  { severity: "error", says: ["login", "never called"], on: "credentials" },
);

raises(
  "will-delete",
  "a template's guard",
  (bad) => template(`{{ if ${!bad} }}\n${composes("a")}{{ end }}`, { observed }),
  { says: ['"a"', "demo-a"], on: "{{ if" },
);
raises(
  "will-delete",
  "a CUE guard",
  (bad) => cue(`if input.spec.size == "${bad ? "large" : "small"}" {\n${CUE_BUCKET}\n}`, { observed }),
  { says: ['"a"'], on: "if input" },
);
raises("will-delete", "an HCL condition", (bad) => hcl(hclBucket("a", "1", ` condition = ${!bad}\n`), { observed }), {
  says: ['"a"'],
  on: "condition",
});
raises(
  "will-delete",
  "a rename",
  (bad) => pipeline([patchStep([{ name: bad ? "b" : "a", base: BUCKET }])], { observed }),
  { says: ['"a"', '"b" is new'] },
);

raises(
  "withheld",
  "HCL waiting",
  (bad) => hcl(hclBucket("a") + hclBucket("b", bad ? "req.resource.a.status.id" : "1")),
  { severity: "info", says: ['"b"', "req.resource.a.status.id"], on: "status.id" },
);
raises(
  "withheld",
  "HCL waiting for a misspelt resource",
  (bad) => hcl(hclBucket("vpc") + hclBucket("b", `req.resource.${bad ? "vcp" : "vpc"}.status.id`)),
  { says: ['mean "vpc"'] },
);
raises(
  "withheld",
  "HCL waiting for a misspelt field",
  (bad) => hcl(hclBucket("b", `req.composite.spec.${bad ? "sise" : "zone"}`)),
  { says: ["mean spec.size"] },
);
raises(
  "withheld",
  "a guard that waits, unlike an option",
  (bad) => template(`{{ if .observed.composite.resource.${bad ? "status" : "spec"}.id }}\n${composes("b")}{{ end }}`),
  { severity: "info", says: ['"b"', "status.id"] },
);
raises(
  "withheld",
  "a Required patch",
  (bad) =>
    pipeline([patching({ fromFieldPath: bad ? "spec.key" : "spec.size", policy: { fromFieldPath: "Required" } })]),
  { says: ['"a"', "spec.key"] },
);
const TWO = templateStep(composes("network") + composes("b"));
raises(
  "withheld",
  "the sequencer before auto-ready",
  (bad) =>
    pipeline(bad ? [TWO, sequenceStep("network", "b"), AUTO_READY] : [TWO, AUTO_READY, sequenceStep("network", "b")]),
  { says: ['"b"', 'move step "ready"'] },
);
raises(
  "withheld",
  "a misspelt sequence",
  (bad) => pipeline([TWO, AUTO_READY, sequenceStep(bad ? "netwrok" : "network", "b")]),
  { says: ["netwrok", 'mean "network"'] },
);

raises(
  "skipped-patch",
  "a misspelt source",
  (bad) => pipeline([patching({ fromFieldPath: bad ? "spec.sise" : "spec.zone" })]),
  { says: ["spec.sise", "mean spec.size"], on: "spec.sise" },
);
raises(
  "skipped-patch",
  "a level too deep",
  (bad) => pipeline([patching({ fromFieldPath: `spec.parameters.${bad ? "size" : "zone"}` })]),
  { says: ["mean spec.size"] },
);
raises(
  "skipped-patch",
  "a label with dots",
  (bad) =>
    pipeline(
      [patching({ fromFieldPath: bad ? "metadata.labels.example.org/team" : "metadata.labels[example.org/team]" })],
      { files: { "xr.yaml": XR.replace("name: demo", "name: demo, labels: {example.org/team: a}") } },
    ),
  { says: ["mean metadata.labels[example.org/team]"] },
);
raises(
  "skipped-patch",
  "the wrong direction",
  (bad) =>
    pipeline([
      patching({
        ...(!bad && { type: "ToCompositeFieldPath" }),
        fromFieldPath: "status.atProvider.id",
        toFieldPath: "status.id",
      }),
    ]),
  { says: ["ToCompositeFieldPath"] },
);
const fromEnvironment = [
  environmentStep({ ref: { name: "prod" } }),
  patching({ type: "FromEnvironmentFieldPath", fromFieldPath: "tier" }),
];
const objects = [
  {
    apiVersion: "apiextensions.crossplane.io/v1beta1",
    kind: "EnvironmentConfig",
    metadata: { name: "prod" },
    data: { tier: "gold" },
  },
];
raises(
  "skipped-patch",
  "an environment loaded too late",
  (bad) => pipeline(bad ? fromEnvironment.toReversed() : fromEnvironment, { objects }),
  { says: ["tier", "environment-configs"] },
);

raises(
  "overwritten",
  "one name in a loop",
  (bad) => template(`{{ range until 2 }}\n${composes(bad ? "a" : "a-{{ . }}")}{{ end }}`),
  { says: ['"a"', "more than once"] },
);
raises(
  "overwritten",
  "one name in two steps",
  (bad) => pipeline([templateStep(composes("a", "spec: {y: 1}")), hclStep(hclBucket(bad ? "a" : "b"))]),
  { says: ['"a"', '"render"', '"hcl"'], on: "resource a" },
);
raises(
  "overwritten",
  "one object under two names",
  (bad) => template(composes("a", "  name: x") + composes("b", `  name: ${bad ? "x" : "z"}`)),
  { says: ['"a" and "b"'] },
);

raises(
  "stuck",
  "a composed resource that is not there",
  (bad) =>
    template(
      composes("a") + composes("b", "spec: {x: {{ index .observed.resources.a.resource.status.conditions 0 | len }} }"),
      { observed: bad ? [] : observed },
    ),
  { severity: "error", says: ['"a"'], on: "index" },
);

raises(
  "not-ready",
  "nobody decides",
  (bad) => pipeline([templateStep(composes("a")), ...(bad ? [] : [AUTO_READY])], { observed }),
  { says: ['"a"', "no step marks"] },
);
raises(
  "not-ready",
  "auto-ready too early",
  (bad) =>
    pipeline(bad ? [AUTO_READY, templateStep(composes("a"))] : [templateStep(composes("a")), AUTO_READY], { observed }),
  { says: ['"a"', "runs before"] },
);
raises(
  "not-ready",
  "a kind with no conditions",
  (bad) =>
    pipeline([templateStep(composes("a", "", bad ? "ProviderConfig" : "Bucket")), AUTO_READY], {
      observed: [existing("a", bad ? "ProviderConfig" : "Bucket")],
    }),
  { says: ['"a"', "never gets one"] },
);
raises(
  "not-ready",
  "a patched ConfigMap",
  (bad) =>
    pipeline(
      [
        patchStep([
          { name: "a", base: { apiVersion: "v1", kind: "ConfigMap" }, readinessChecks: bad ? [] : [{ type: "None" }] },
        ]),
      ],
      { observed: [existing("a", "ConfigMap")] },
    ),
  { says: ["type None"] },
);

raises(
  "ready-too-early",
  "a deferred resource",
  (bad) =>
    pipeline([hclStep(hclBucket("a") + hclBucket("b", "req.resource.a.status.id")), AUTO_READY], {
      observed: bad ? observed : [],
    }),
  { says: ['"b"'] },
);
const READY = '    gotemplating.fn.crossplane.io/ready: "True"';
raises(
  "ready-too-early",
  "a later reconcile",
  (bad) =>
    template(
      `${composes("a", READY)}{{ if ${bad ? ".observed.resources" : "true"} }}\n${composes("b", READY)}{{ end }}`,
      { settings: { world: "cluster" } },
    ),
  { says: ['"b"', "later reconcile"] },
);

const functions = {
  "functions.yaml": functionYaml("function-patch-and-transform", "example.org/function-patch-and-transform:v0.99.0"),
};
raises(
  "version-differs",
  "an unknown input field",
  (bad) => pipeline([patchStep([{ name: "a", base: BUCKET, ...(bad && { shiny: true }) }])], { files: functions }),
  { says: ["v0.99.0", "shiny"], on: "v0.99.0" },
);

raises(
  "ignored-input",
  "a patch to the XR's spec",
  (bad) =>
    pipeline(
      [
        patching({
          type: "ToCompositeFieldPath",
          fromFieldPath: "metadata.name",
          toFieldPath: bad ? "spec.id" : "status.id",
        }),
      ],
      { observed },
    ),
  { says: ["spec.id"] },
);
raises(
  "ignored-input",
  "a named copy of the XR",
  (bad) =>
    template(
      bad ? composes("me", "status: {id: a}", "App") : "apiVersion: example.org/v1\nkind: App\nstatus: {id: a}\n",
    ),
  { says: ['"me"'], on: "status:" },
);
raises(
  "ignored-input",
  "a label that is no string",
  (bad) => template(composes("a", `  labels:\n    public: ${bad ? "true" : '"true"'}`)),
  { says: ["public", '"a"'], on: "public" },
);
raises(
  "ignored-input",
  "connection details of a modern XR",
  (bad) =>
    template(
      bad
        ? "apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1\nkind: CompositeConnectionDetails\ndata: {password: YQ==}\n"
        : composes("a"),
    ),
  { says: ["password", "legacy"] },
);
raises(
  "ignored-input",
  "spec.environment",
  (bad) => template(composes("a"), { spec: bad ? { environment: { environmentConfigs: [] } } : {} }),
  { says: ["spec.environment"], on: "environment:" },
);

test("a label that is no string does cost the others", async () => {
  const { reconciles } = await traceOf(template(composes("a", "  labels: {public: true, team: core}")));
  expect(reconciles[0].composed.a.metadata.labels).not.toHaveProperty("team");
});

const xrd = (spec) => ({
  "xrd.yaml": JSON.stringify({
    apiVersion: "apiextensions.crossplane.io/v2",
    kind: "CompositeResourceDefinition",
    metadata: { name: "apps.example.org" },
    spec: {
      group: "example.org",
      scope: "Namespaced",
      names: { kind: "App", plural: "apps" },
      versions: [
        {
          name: "v1",
          served: true,
          referenceable: true,
          schema: {
            openAPIV3Schema: {
              type: "object",
              properties: {
                spec: { type: "object", properties: { size: spec } },
                status: { type: "object", properties: { id: { type: "string" } } },
              },
            },
          },
        },
      ],
    },
  }),
});
raises("invalid", "an XR", (bad) => template(composes("a"), { files: xrd({ type: bad ? "integer" : "string" }) }), {
  severity: "error",
  says: ["spec.size"],
  on: "size",
});
raises(
  "invalid",
  "an undeclared status",
  (bad) =>
    template(`apiVersion: example.org/v1\nkind: App\nstatus:\n  ${bad ? "arn" : "id"}: a\n`, {
      files: xrd({ type: "string" }),
    }),
  { severity: "error", says: ["status.arn"], on: "arn" },
);
raises(
  "invalid",
  "a number in a ConfigMap",
  (bad) => template(composes("a", `data:\n  port: ${bad ? 80 : '"80"'}`, "ConfigMap")),
  { severity: "error", says: ["data.port"], on: "port" },
);

test.each(["__proto__", "constructor", "toString"])("%s is a name like any other", async (name) => {
  const labels = Object.fromEntries([[name, "Gold"]]);
  const selector = { apiVersion: "v1", kind: "ConfigMap", matchLabels: Object.fromEntries([[name, "gold"]]) };
  const steps = [
    templateStep(requires(name, selector) + composes(name, "spec: {x: 1}"), name),
    templateStep(composes(name)),
  ];
  const { findings } = await traceOf(pipeline(steps, { objects: [object("ConfigMap", "settings", { labels })] }));
  const codes = findings.filter(({ message }) => message.includes(`"${name}"`)).map(({ code }) => code);
  expect(codes).toEqual(expect.arrayContaining(["near-miss", "overwritten", "not-ready"]));
  const gone = await traceOf(template(composes("b"), { observed: [existing(name)] }));
  expect(gone.findings.find(({ code }) => code === "will-delete").message).toContain(`"${name}"`);
});
