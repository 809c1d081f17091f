import { expect, test } from "vitest";
import { APP, app, composition, desiring, playScripted, scenarioOf } from "../../../test/scripted-world.ts";
import { parseYamlStream } from "../../kube/yaml/read.ts";
import { renderFailure, renderOutput } from "./output.ts";

async function rendered(documents, script, flags) {
  const scenario = scenarioOf({ ...documents, scenario: { world: "render", ...documents.scenario } });
  const [reconcile] = (await playScripted(scenario, script)).reconciles;
  return renderFailure(reconcile) ?? parseYamlStream(renderOutput(scenario, reconcile, flags));
}

const BUCKET = { apiVersion: "example.org/v1", kind: "Bucket" };

test("the XR's own spec is printed only with -x", async () => {
  const documents = { xr: app("demo", { size: 2 }) };
  expect((await rendered(documents, () => ({})))[0].spec).toEqual({ crossplane: { resourceRefs: [] } });
  expect((await rendered(documents, () => ({}), { fullXr: true }))[0].spec).toEqual({
    size: 2,
    crossplane: { resourceRefs: [] },
  });
});

test("a composed resource's status is printed, and gains null conditions", async () => {
  const [, bucket] = await rendered({}, () => desiring({ bucket: { ...BUCKET, status: { id: "x" } } }));
  expect(bucket.status).toEqual({ id: "x", conditions: null });
});

test("a desired UID reaches the references, and an owner reference keeps only its own fields", async () => {
  const metadata = { uid: "u1", ownerReferences: [{ name: "other", uid: "9", stray: 1 }] };
  const [xr, bucket] = await rendered({}, () => desiring({ bucket: { ...BUCKET, metadata } }));
  expect(xr.spec.crossplane.resourceRefs[0].uid).toBe("u1");
  expect(bucket.metadata.ownerReferences[0]).toEqual({ apiVersion: "", kind: "", name: "other", uid: "9" });
});

test("v1.20 generates no names, and its results name their step", async () => {
  const script = () => ({
    ...desiring({ bucket: BUCKET }),
    results: [{ severity: "SEVERITY_NORMAL", message: "hello" }],
  });
  const [xr, bucket, result] = await rendered({ scenario: { crossplane: "v1.20" } }, script, { results: true });
  expect(xr.status.conditions.map(({ type }) => type)).toEqual(["Ready"]);
  expect([bucket.metadata.name, bucket.metadata.generateName]).toEqual([undefined, "demo-"]);
  expect(result).toMatchObject({ step: "compose", severity: "SEVERITY_NORMAL", message: "hello" });
});

test("a missing credential fails before the call", async () => {
  const credentials = [{ name: "login", source: "Secret", secretRef: { namespace: "shop", name: "robot" } }];
  const failure = await rendered({ composition: composition(APP, [{ step: "compose", credentials }]) }, () => ({}));
  expect(failure).toContain(
    'reconcile failed: cannot compose resources: cannot get Composition pipeline step "compose" credential "login" from Secret: Secret "robot" not found',
  );
});

test("an observed resource in another namespace is refused on its line", async () => {
  const observed = { ...BUCKET, metadata: { namespace: "blog", name: "logs" } };
  await expect(rendered({ "observed-resources": observed }, () => ({}))).rejects.toMatchObject({
    message: expect.stringContaining("observed resource logs is not in the same namespace as the XR"),
    range: { file: "observed-resources.yaml", line: 2 },
  });
});
