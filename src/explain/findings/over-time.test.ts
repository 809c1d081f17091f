import { expect, test } from "vitest";
import { composes, findingsOf, fixed, object, raises, template } from "../../../test/findings.ts";
import { XR } from "../../../test/pipelines.ts";

const IS_SMALL = '{{ if eq .observed.composite.resource.spec.size "small" }}';
const resized = {
  settings: {
    world: "cluster",
    timeline: [{ at: "10s", apply: { ...object("App", "demo"), spec: { size: "large" } } }],
  },
};
const META = "---\napiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1\n";
const condition = (status) =>
  `${META}kind: ClaimConditions\nconditions: [{type: BigEnough, status: "${status}", reason: Size}]\n`;

raises(
  "leftover",
  "a condition that is no longer returned",
  (bad) => template(`${IS_SMALL}\n${condition("False")}{{ else }}\n${bad ? "" : condition("True")}{{ end }}`, resized),
  { says: ["BigEnough=False", "never removes"] },
);
raises(
  "leftover",
  "another kind under the same name",
  (bad) =>
    template(
      `${IS_SMALL}\n${composes("db")}{{ else }}\n${composes(bad ? "db" : "cluster", "", "Cluster")}{{ end }}`,
      resized,
    ),
  { says: ["Bucket default/demo-", "left behind"] },
);
raises(
  "leftover",
  "a key of the connection Secret",
  (bad) =>
    template(
      `${META}kind: CompositeConnectionDetails\ndata:\n  host: YQ==\n${bad ? IS_SMALL : "{{ if true }}"}\n  port: YQ==\n{{ end }}`,
      {
        settings: {
          ...resized.settings,
          crossplane: "v1.20",
          timeline: [{ at: "10s", apply: { ...object("App", "demo", { namespace: "" }), spec: { size: "large" } } }],
        },
        files: {
          "xr.yaml": XR.replace(", namespace: default", "").replace(
            "small",
            "small, writeConnectionSecretToRef: {name: out, namespace: default}",
          ),
        },
      },
    ),
  { says: ["the key port"] },
);

test("a deleted resource's policies are said to leave the external one behind", async () => {
  const deleting = async (spec) => {
    const files = template(`${IS_SMALL}\n${composes("a", `spec: ${JSON.stringify(spec)}`)}{{ end }}`, resized);
    return (await findingsOf(files, "will-delete"))[0].message;
  };
  expect(await deleting({ deletionPolicy: "Orphan" })).toContain("behind");
  expect(await deleting({ managementPolicies: ["Observe", "Create"] })).toContain("behind");
  expect(await deleting({ managementPolicies: ["*"] })).not.toContain("behind");
});

const writes = (spec, times) => ({
  settings: { world: "cluster", timeline: times.map((at) => ({ at, apply: { ...object("Bucket", "front"), spec } })) },
});
const RULE = composes("a", "  name: front\nspec:\n  steps:\n    - ref: web");
raises(
  "overwritten",
  "a list that a provider adds to",
  (bad) => template(RULE, writes(bad ? { steps: [{ ref: "web", id: "p-1" }] } : { id: "p-1" }, ["1s", "2s", "3s"])),
  { says: ['keep overwriting spec.steps of "a"', "3 times", "list"], on: "steps:" },
);
test("drift that is corrected once is no fight", async () => {
  expect(await findingsOf(template(RULE, writes({ steps: [] }, ["1s"])), "overwritten")).toEqual([]);
});

const withSpec = (spec) => template(composes("a"), { files: { "xr.yaml": XR.replace("size: small", spec) } });
test.each([
  ["012345670123", "is read as octal"],
  ["012345678901", "loses its leading zero"],
  ["1234567890123456789", "is rounded to 1234567890123456768"],
  ["1234e56", "is read as the number"],
])("%s %s, until it is quoted", async (text, says) => {
  const files = withSpec(`plain: 123456789012, id: ${text}, defaultMode: 0644`);
  const found = await findingsOf(files, "misread-number");
  expect(found).toMatchObject([
    { severity: "warning", message: expect.stringContaining(`${text} in spec.id ${says}`) },
  ]);
  expect(fixed(files, found[0].fixes[0])).toEqual(withSpec(`plain: 123456789012, id: "${text}", defaultMode: 0644`));
});

raises(
  "misread-number",
  "a string that a template prints bare",
  (bad) =>
    template(composes("a", `spec:\n  account: {{ .observed.composite.resource.spec.id ${bad ? "" : "| quote "}}}`), {
      files: { "xr.yaml": XR.replace("size: small", 'id: "012345670123"') },
    }),
  { says: ["012345670123", "spec.account", "octal"], on: "account:" },
);

raises(
  "endless-nesting",
  "an XR that composes its own kind",
  (bad) =>
    template(`${IS_SMALL}\n${composes("again", `spec: {size: ${bad ? "small" : "none"}}`, "App")}{{ end }}`, {
      settings: { world: "cluster" },
    }),
  { severity: "error", says: ['App composes its own kind, as "again"'], on: "apiVersion" },
);
