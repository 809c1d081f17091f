import { describe, expect, test } from "vitest";
import { APP, app, composition, configMap, desiring, play, REQUIRING } from "../../../test/scripted-world.ts";
import { conditionOf } from "../../kube/conditions.ts";

const BUCKET = { apiVersion: "cloud.example.org/v1", kind: "Bucket" };
const KEY = "crossplane.io/composition-resource-name";

function definition(
  kind,
  spec,
  version = {},
  schema = { type: "object", "x-kubernetes-preserve-unknown-fields": true },
) {
  const isXrd = kind === APP;
  return {
    apiVersion: isXrd ? "apiextensions.crossplane.io/v2" : "apiextensions.k8s.io/v1",
    kind: isXrd ? "CompositeResourceDefinition" : "CustomResourceDefinition",
    metadata: { name: `${kind.kind.toLowerCase()}s` },
    spec: {
      group: kind.apiVersion.split("/")[0],
      names: { kind: kind.kind },
      scope: "Namespaced",
      versions: [
        {
          name: "v1",
          referenceable: true,
          schema: { openAPIV3Schema: { type: "object", properties: { spec: schema } } },
          ...version,
        },
      ],
      ...spec,
    },
  };
}

const last = async (documents, script) => (await play(documents, script)).reconciles.at(-1);
const composing = (object) => () => desiring({ it: object });
const synced = ({ composite }) => conditionOf(composite, "Synced")?.message;
const clusterXr = { ...APP, metadata: { name: "demo" } };

describe("applying", () => {
  const sized = definition(
    BUCKET,
    {},
    {},
    { type: "object", properties: { size: { type: "integer", maximum: 9, default: 1 } } },
  );

  test.each([
    [{ ...BUCKET, spec: { size: "big" } }, ".spec.size: expected numeric (int or float), got string"],
    [{ ...BUCKET, spec: { colour: "red" } }, ".spec.colour: field not declared in schema"],
    [
      configMap("c", { port: 80 }),
      "(shop/c; /v1, Kind=ConfigMap): .data.port: expected string, got &value.valueUnstructured{Value:80}",
    ],
    [
      { ...BUCKET, apiVersion: "cloud.example.org/v2" },
      'failed to get restmapping: no matches for kind "Bucket" in version "cloud.example.org/v2"',
    ],
    [
      { apiVersion: "v1", kind: "Namespace" },
      'cannot apply cluster scoped composed resource "it" (a Namespace named )',
    ],
    [{ ...BUCKET, spec: { size: 10 } }, "Unsynced resources: it"],
    [configMap("c", {}, { labels: { team: "a b" } }), "Unsynced resources: it"],
  ])("%j is refused", async (object, message) => {
    expect(synced(await last({ "required-resources": sized }, composing(object)))).toContain(message);
  });

  test("defaults are filled in, and a desired status is dropped", async () => {
    const crd = {
      ...sized,
      spec: { ...sized.spec, versions: [{ ...sized.spec.versions[0], subresources: { status: {} } }] },
    };
    crd.spec.versions[0].schema.openAPIV3Schema.properties.status = {
      type: "object",
      properties: { id: { type: "string" } },
    };
    const { composed } = await last(
      { "required-resources": crd },
      composing({ ...BUCKET, spec: {}, status: { id: "x" } }),
    );
    expect([composed.it.spec, composed.it.status]).toEqual([{ size: 1 }, undefined]);
  });

  test("a Secret's stringData becomes data, and the XR settles", async () => {
    const { reconciles } = await play({}, composing({ apiVersion: "v1", kind: "Secret", stringData: { a: "b" } }));
    expect(reconciles).toHaveLength(3);
    expect(reconciles[2].composed.it).toMatchObject({ type: "Opaque", data: { a: "Yg==" } });
  });

  test("of two XRs that want one object, the second is unsynced", async () => {
    const { reconciles } = await play({ xr: [app("a"), app("b")] }, composing(configMap("shared")));
    const second = reconciles.findLast(({ xr }) => xr === "shop/b");
    expect(synced(second)).toBe("Unsynced resources: it");
    expect(second.events[0].message).toContain("Only one reference can have Controller set to true");
  });

  test("a label that is no longer desired goes, and so does a status field", async () => {
    const scenario = { timeline: [{ at: "10s", apply: app("demo", { plain: true }) }] };
    const script = (_, { spec }) =>
      desiring(
        { it: configMap("c", {}, { labels: spec.plain ? {} : { tier: "gold" } }) },
        spec.plain ? {} : { url: "x" },
      );
    const { composed, composite } = await last({ scenario }, script);
    expect(composed.it.metadata.labels).toEqual({ "crossplane.io/composite": "demo" });
    expect(Object.keys(composite.status)).toEqual(["conditions"]);
  });

  test("keys such as __proto__ are ordinary keys", async () => {
    const odd = (value) =>
      Object.fromEntries([
        ["__proto__", value],
        ["constructor", value],
      ]);
    const { composed } = await last({}, () => desiring(odd({ ...BUCKET, spec: odd("x") })));
    expect(Object.keys(composed)).toEqual(["__proto__", "constructor"]);
    expect(Object.entries(composed.constructor.spec)).toEqual(Object.entries(odd("x")));
  });
});

describe("scopes", () => {
  const unplaced = { apiVersion: "v1", kind: "ConfigMap" };

  test("an assumed scope never fails a reconcile, and is listed", async () => {
    const { reconciles, assumptions } = await play({ xr: clusterXr }, () =>
      desiring({ a: unplaced, b: { ...BUCKET, spec: { writeConnectionSecretToRef: { name: "conn" } } } }),
    );
    expect(reconciles.map(({ error }) => error)).toEqual([undefined, undefined, undefined]);
    expect(reconciles[2].composed.a.metadata.namespace).toBe("default");
    expect(assumptions.map((sentence) => sentence.split(" ")[0])).toEqual([
      "App.example.org",
      "Bucket.cloud.example.org",
    ]);
  });

  test("a cluster-scoped XR must give a namespaced resource its namespace", async () => {
    const reconcile = await last({ xr: clusterXr, xrd: definition(APP, { scope: "Cluster" }) }, composing(unplaced));
    expect(synced(reconcile)).toContain("cannot get composed resource: an empty namespace may not be set");
  });

  test("a kind is installed once the timeline applies its CRD", async () => {
    const scenario = { until: "30s", timeline: [{ at: "10s", apply: definition(BUCKET) }] };
    const { reconciles } = await play({ scenario }, composing(BUCKET));
    expect(reconciles.filter(({ error }) => error).map(({ at }) => at)).toEqual([0, 0, 0, 4]);
    expect(reconciles.at(-1)).toMatchObject({ at: 12, composed: { it: BUCKET } });
  });

  test("an object is served, and watched, at another version", async () => {
    const object = { ...BUCKET, metadata: { name: "logs" } };
    const documents = {
      "required-resources": object,
      scenario: { timeline: [{ at: "10s", apply: { ...object, spec: { size: 2 } } }] },
    };
    const other = { ...BUCKET, apiVersion: "cloud.example.org/v2" };
    const reconcile = await last(documents, () => ({
      requirements: { resources: { logs: { ...other, matchName: "logs" } } },
    }));
    expect(reconcile.steps[0].passes[0].request.requiredResources.logs.items[0].resource).toMatchObject({
      ...other,
      spec: { size: 2 },
    });
  });
});

describe("observed resources", () => {
  const observed = (metadata) => ({
    ...BUCKET,
    metadata: { name: "old", annotations: { [KEY]: "it" }, ...metadata },
    spec: { size: 5 },
    status: { id: "x" },
  });

  test("are adopted, whoever owned them, and keep what they have", async () => {
    const ownerReferences = [{ ...APP, name: "demo", uid: "elsewhere", controller: true }];
    const { composed, composite } = await last(
      { "observed-resources": observed({ ownerReferences }) },
      composing(BUCKET),
    );
    expect(composed.it).toMatchObject({
      metadata: { namespace: "shop", name: "old" },
      spec: { size: 5 },
      status: { id: "x" },
    });
    expect(composed.it.metadata.ownerReferences.map(({ uid }) => uid)).toEqual([composite.metadata.uid]);
  });

  test("lose a field that is no longer desired, when they are a kept result", async () => {
    const kept = observed({ labels: { "crossplane.io/composite": "demo" } });
    const { composed } = await last({ "observed-resources": [app(), kept] }, composing(BUCKET));
    expect([composed.it.spec, composed.it.status]).toEqual([undefined, { id: "x" }]);
  });

  test("are deleted when they are not desired", async () => {
    const { reconciles } = await play({ "observed-resources": observed() }, () => ({}));
    expect(reconciles[0]).toMatchObject({ deleted: ["it"], composed: {} });
  });
});

describe("deleting", () => {
  const STORE = { ...APP, kind: "Store" };
  const nested = (_, { xr, spec }) => {
    if (xr.kind === "Store") return desiring({ settings: configMap("settings") });
    if (spec.watcher) return REQUIRING;
    return spec.empty ? {} : desiring({ store: { ...STORE, metadata: { name: "store" } } });
  };

  test.each([
    ["an XR", { delete: { ...APP, namespace: "shop", name: "demo" } }],
    ["a nested XR's key", { apply: app("demo", { empty: true }) }],
  ])("%s takes everything below it, with no function call", async (_, event) => {
    const documents = {
      xr: [app(), app("watcher", { watcher: true })],
      composition: [composition(), composition(STORE)],
    };
    const { reconciles } = await play({ ...documents, scenario: { timeline: [{ at: "10s", ...event }] } }, nested);
    const of = (name) => reconciles.filter(({ xr, at }) => xr === `shop/${name}` && at === 10);
    expect(of("store")).toMatchObject([{ composite: null, steps: [] }]);
    expect(of("watcher").at(-1).steps[0].passes[0].request.requiredResources).toEqual({ settings: {} });
  });
});

describe("revisions", () => {
  const edit = (at, step, labels = {}) => ({
    at,
    apply: { ...composition(APP, [{ step }]), metadata: { name: "app", labels } },
  });
  const stepsAt = (reconciles, time) => reconciles.findLast(({ at }) => at === time)?.steps.map(({ name }) => name);

  test.each([
    ["v2.4", ["compose"]],
    ["v1.20", undefined],
  ])("going back to an old Composition on %s runs %j", async (crossplane, want) => {
    const { reconciles } = await play(
      { scenario: { crossplane, timeline: [edit("10s", "new"), edit("20s", "compose")] } },
      () => ({}),
    );
    expect([stepsAt(reconciles, 10), stepsAt(reconciles, 20)]).toEqual([["new"], want]);
  });

  test("a revision selector follows only revisions with its labels", async () => {
    const xr = app("demo", { crossplane: { compositionRevisionSelector: { matchLabels: { channel: "stable" } } } });
    const timeline = [edit("10s", "tested", { channel: "stable" }), edit("20s", "risky", { channel: "dev" })];
    const { reconciles } = await play({ xr, scenario: { timeline } }, () => ({}));
    expect(reconciles[0].error).toBe("cannot fetch Composition: no compatible CompositionRevisions found");
    expect(stepsAt(reconciles, 20)).toEqual(["tested"]);
  });

  test("an enforced Composition overwrites the reference", async () => {
    const xr = app("demo", { crossplane: { compositionRef: { name: "mine" } } });
    const [first] = (await play({ xr, xrd: definition(APP, { enforcedCompositionRef: { name: "app" } }) }, () => ({})))
      .reconciles;
    expect([first.composition, first.events[0].message]).toEqual(["app", "Enforced composition has been selected"]);
  });

  test("an edit of the XRD restarts its controller", async () => {
    const scenario = { timeline: [{ at: "10s", apply: definition(APP, { connectionSecretKeys: ["a"] }) }] };
    const { reconciles } = await play({ xrd: definition(APP), scenario }, () => REQUIRING);
    expect(reconciles.find(({ at }) => at === 10)).toMatchObject({
      triggers: [{ reason: "restart" }],
      steps: [{ passes: [{ prefetched: [] }, {}] }],
    });
  });
});

describe("the timeline", () => {
  const at10 = (event) => ({ scenario: { timeline: [{ at: "10s", ...event }] } });

  test.each([
    [
      { provider: { resource: "ti", ready: true } },
      'no XR has a composed resource named "ti" at 10s. Composed resources: it',
    ],
    [{ provider: { xr: "demo", resource: "it", ready: true } }, 'there is no XR "demo" at 10s. XRs: shop/demo'],
    [
      { delete: { apiVersion: "v1", kind: "ConfigMap", name: "nope" } },
      "there is no ConfigMap default/nope to delete at 10s",
    ],
    [{ provider: { resource: "it", connectionDetails: { a: "b" } } }, "has no spec.writeConnectionSecretToRef"],
    [{ apply: { apiVersion: "apps/v9", kind: "Deployment", metadata: { name: "a" } } }, "no matches for kind"],
  ])("skips %j, and says why", async (event, message) => {
    const { timeline } = await play(at10(event), composing(BUCKET));
    expect(timeline).toMatchObject([{ index: 0, skipped: expect.stringContaining(message) }]);
  });

  test("skips an event after until", async () => {
    const scenario = { until: "5s", timeline: [{ at: "10s", restart: true }] };
    const { timeline } = await play({ scenario }, composing(BUCKET));
    expect(timeline).toMatchObject([{ at: 10, skipped: expect.stringContaining("stops the clock at 5s") }]);
  });

  test("skips a target that a failing function never composed", async () => {
    const fatal = () => ({ results: [{ severity: "SEVERITY_FATAL" }] });
    const { timeline } = await play(at10({ provider: { resource: "it", ready: true } }), fatal);
    expect(timeline).toMatchObject([{ summary: "Skipped: it does not exist", woke: [] }]);
  });

  test("a provider's connection details reach the function", async () => {
    const event = { provider: { resource: "it", ready: true, connectionDetails: { a: "b" } } };
    const { steps } = await last(
      at10(event),
      composing({ ...BUCKET, spec: { writeConnectionSecretToRef: { name: "conn" } } }),
    );
    expect(steps[0].passes[0].request.observed.resources.it.connectionDetails).toEqual({ a: "Yg==" });
  });
});

test("a Function that is not installed is never called", async () => {
  const functions = {
    apiVersion: "pkg.crossplane.io/v1",
    kind: "Function",
    metadata: { name: "other" },
    spec: { package: "x/other" },
  };
  const reconcile = await last({ functions }, () => ({}));
  expect(reconcile.steps).toMatchObject([{ outcome: "error", passes: [] }]);
  expect(reconcile.error).toContain('cannot get gRPC client connection for Function "scripted"');
});
