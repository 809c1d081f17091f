import { expect, test } from "vitest";
import { decodeLink } from "../../src/scenario/sharing/link.ts";
import { base64, encoded, template, USES } from "../fuzz/planted-secret.ts";
import { readFolder } from "../scenarios.ts";
import { fixpoint, folderWith } from "./command.ts";

const [OLD, NEW] = ["@Zq7xK2vB9wH4Jt", "Pw5Xr8Tz3Kq6Vb!"];
const LEAK = new RegExp([OLD, NEW].flatMap((each) => [each.slice(1, 9), base64(each).slice(0, 12)]).join("|"), "i");

/** An example for each thing that code does with a secret. */
function repository(secret) {
  const files = USES.flatMap((use, index) =>
    Object.entries({ ...template(use), "required-resources.yaml": encoded(secret) }).map(([path, text]) => [
      `use-${index}/${path}`,
      text,
    ]),
  );
  return folderWith(Object.fromEntries(files));
}

test("check prints no secret, though the errors quote it", async () => {
  const { stdout, stderr } = await fixpoint(["check", repository(OLD), "--json"]);
  expect(stdout).toContain("bad password REDACTED");
  expect(stdout + stderr).not.toMatch(LEAK);
});

test("diff prints no secret, nor a part of one, when it is rotated", async () => {
  const { stdout, stderr } = await fixpoint(["diff", repository(OLD), repository(NEW), "--json"]);
  expect(stdout).toContain("data.value");
  expect(stdout + stderr).not.toMatch(LEAK);
});

test("link gives no secret that an error quotes", async () => {
  const files = Object.fromEntries(readFolder("test/inputs/secret-in-an-error"));
  const { stdout, stderr } = await fixpoint([
    "link",
    folderWith({ ...files, "required-resources.yaml": encoded(OLD) }),
  ]);
  expect([stderr, ...(await decodeLink(stdout)).files.values()].join()).not.toMatch(LEAK);
});

const KCL = `apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: app}
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  mode: Pipeline
  pipeline:
    - step: compose
      functionRef: {name: function-kcl}
      requirements:
        requiredResources:
          - {requirementName: db, apiVersion: v1, kind: Secret, namespace: default, name: db}
      input:
        apiVersion: krm.kcl.dev/v1alpha1
        kind: KCLInput
        spec:
          source: |
            import base64
            _password = base64.decode(option("params").requiredResources.db[0].Resource.data.password)
            items = [{apiVersion = "v1", kind = "ConfigMap", metadata.name = "derived", data.value = "is-" + _password[1:9].upper()}]
`;

test("the KCL calls that a link records were made with the redacted value", async () => {
  const files = { ...template(USES[0]), "composition.yaml": KCL, "required-resources.yaml": encoded(OLD) };
  const { stdout } = await fixpoint(["link", folderWith(files)]);
  const carried = [...(await decodeLink(stdout)).files.values()].join();
  expect(carried).toContain("is-EDACTED");
  expect(carried).not.toMatch(LEAK);
});

const CLAIMED = {
  "xrd.yaml": `apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata: {name: xdbs.example.org}
spec:
  group: example.org
  names: {kind: XDb, plural: xdbs}
  claimNames: {kind: Db, plural: dbs}
  versions:
    - {name: v1, served: true, referenceable: true, schema: {openAPIV3Schema: {type: object}}}
`,
  "xr.yaml": `apiVersion: example.org/v1
kind: Db
metadata: {name: shop, namespace: default}
spec:
  writeConnectionSecretToRef: {name: for-the-claim}
`,
  "composition.yaml": `apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: db}
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: XDb}
  writeConnectionSecretsToNamespace: default
  mode: Pipeline
  pipeline:
    - step: compose
      functionRef: {name: function-patch-and-transform}
      input:
        apiVersion: pt.fn.crossplane.io/v1beta1
        kind: Resources
        resources:
          - name: server
            base:
              apiVersion: cloud.example.org/v1
              kind: Server
              spec: {writeConnectionSecretToRef: {name: server, namespace: default}}
            connectionDetails:
              - {name: password, type: FromConnectionSecretKey, fromConnectionSecretKey: password}
`,
};

test("a connection detail that reaches a claim's Secret is in no link, nor in the run of one, nor in a diff", async () => {
  const withPassword = (password) => {
    const provider = { resource: "server", ready: true, connectionDetails: { password } };
    return folderWith({ ...CLAIMED, "scenario.yaml": JSON.stringify({ timeline: [{ at: "10s", provider }] }) });
  };
  const folder = withPassword(OLD);
  const link = (await fixpoint(["link", folder])).stdout.trim();
  const { stdout: trace } = await fixpoint(["trace", link, "--json"]);
  expect(trace).toContain(base64("REDACTED"));
  expect(trace + (await fixpoint(["diff", folder, withPassword(NEW), "--json"])).stdout).not.toMatch(LEAK);
});
