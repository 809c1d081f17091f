import {
  AUTO_READY,
  composes,
  cue,
  environmentStep,
  existing,
  hcl,
  hclStep,
  pipeline,
  raises,
  sequenceStep,
  template,
} from "../../../test/findings.ts";
import { patchStep, templateStep, XR } from "../../../test/pipelines.ts";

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
