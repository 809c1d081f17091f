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

/** A part of the last request of a function that requires the selector. */
async function seen(documents, selector, pick) {
  const script = (request) => ({
    context: { seen: pick(request) ?? null },
    ...(selector && { requirements: { resources: { it: selector } } }),
  });
  return (await rendered(documents, script, { context: true })).at(-1).fields.seen;
}
const items = ({ requiredResources }) => requiredResources?.it.items?.map(({ resource }) => resource);
const object = (kind, name, labels = {}) => ({ ...BUCKET, kind, metadata: { name, labels } });

test("by labels, a kind that ends in List finds the kind without that ending", async () => {
  const objects = [object("PrefixList", "a"), object("Prefix", "b")];
  const selector = { ...BUCKET, kind: "PrefixList", matchLabels: {} };
  expect(await seen({ "required-resources": objects }, selector, items)).toEqual([objects[1]]);
});

test("by labels, a selector with no apiVersion finds a core kind", async () => {
  const settings = { ...object("ConfigMap", "a"), apiVersion: "v1" };
  const documents = { "required-resources": [settings, object("ConfigMap", "b")] };
  expect(await seen(documents, { kind: "ConfigMap", matchLabels: {} }, items)).toEqual([settings]);
});

test("a label that is not a string hides the object's other labels", async () => {
  const objects = [object("Bucket", "a", { team: "x", tier: 1 }), object("Bucket", "b", { team: "x", tier: null })];
  const selector = { ...BUCKET, matchLabels: { labels: { team: "x" } } };
  expect(await seen({ "required-resources": objects }, selector, items)).toEqual([objects[1]]);
});

test("a credential loses its empty and unknown fields, and must be base64", async () => {
  const secret = { apiVersion: "v1", kind: "Secret", metadata: { name: "s" } };
  const credentials = { ...secret, metadata: { name: "s", stray: 1, labels: {} }, data: {}, type: "" };
  expect(await seen({ credentials }, { apiVersion: "v1", kind: "Secret", matchName: "s" }, items)).toEqual([secret]);
  await expect(rendered({ credentials: { ...secret, data: { key: "not base64" } } }, () => ({}))).rejects.toMatchObject(
    {
      message: expect.stringContaining("data.key: illegal base64 data at input byte 3"),
      range: { file: "credentials.yaml" },
    },
  );
});

test("the function sees the XR's condition times rewritten, and a null status as it is", async () => {
  const status = ({ observed }) => [observed.composite.resource.status];
  const conditions = [{ type: "A", lastTransitionTime: "2020-01-01T02:00:00.5+02:00" }, { type: "B" }];
  expect(await seen({ xr: { ...app(), status: { conditions } } }, undefined, status)).toMatchObject([
    { conditions: [{ lastTransitionTime: "2020-01-01T00:00:00Z" }, { lastTransitionTime: null }, {}] },
  ]);
  expect(await seen({ xr: { ...app(), status: null } }, undefined, status)).toEqual([null]);
});

test("a pipeline with no steps prints its first context", async () => {
  const documents = { composition: composition(APP, []), scenario: { context: { a: 1 } } };
  expect((await rendered(documents, () => ({}), { context: true })).at(-1).fields).toEqual({ a: 1 });
});

test("a composed resource with the XR's identity is not printed", async () => {
  expect(await rendered({}, () => desiring({ it: app() }))).toHaveLength(1);
});
