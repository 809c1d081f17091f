import { expect, test } from "vitest";
import { composes, existing, object, pipeline, raises, requires, template } from "../../../test/findings.ts";
import { functionYaml, patchStep, templateStep } from "../../../test/pipelines.ts";
import { traceOf } from "../../../test/scenarios.ts";

const BUCKET = { apiVersion: "example.org/v1", kind: "Bucket" };
const patching = (patch, base = BUCKET) =>
  patchStep([{ name: "a", base, patches: [{ toFieldPath: "spec.x", ...patch }] }]);
const observed = [existing("a", "Bucket", "True")];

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
  "version-differs",
  "a field that only a fork knows",
  (bad) =>
    pipeline([patchStep([{ name: "a", base: BUCKET, ...(bad && { condition: "true" }) }])], {
      files: {
        "functions.yaml": functions["functions.yaml"].replace("/function-patch", "/function-conditional-patch"),
      },
    }),
  { says: ["function-conditional-patch-and-transform", "condition"], on: "function-conditional" },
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
raises(
  "invalid",
  "an XR",
  (bad) =>
    template(composes("a"), { files: xrd({ type: bad ? "integer" : "string" }), settings: { world: "cluster" } }),
  {
    severity: "error",
    says: ["spec.size"],
    on: "size",
  },
);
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

raises(
  "stuck",
  "the XR's status, through a variable",
  (bad) =>
    template(
      `{{ $xr := .observed.composite.resource }}\n{{ $s := $xr.status }}\n{{ $id := ${bad ? "index $s.ids 0" : "$s.ids"} }}\n`,
    ),
  { severity: "error", says: ["status.ids"], on: "index" },
);
raises(
  "source-error",
  "a missing value in the status",
  (bad) =>
    template(
      `apiVersion: example.org/v1\nkind: App\nstatus:\n  id: {{ .observed.resources.a.resource.kind${bad ? "s" : ""} }}\n${composes("a")}`,
      { observed },
    ),
  { severity: "info", says: ["status.id"], on: "id:" },
);
raises(
  "ignored-input",
  "an observed object without a resource name",
  (bad) => template(composes("a"), { observed: bad ? [object("Bucket", "stray")] : observed }),
  { says: ["default/stray", "composition-resource-name"] },
);
