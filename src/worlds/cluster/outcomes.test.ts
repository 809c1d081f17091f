import { describe, expect, test } from "vitest";
import { APP, app, composition, configMap, desiring, play, REQUIRING } from "../../../test/scripted-world.ts";
import { conditionsOf } from "../../kube/conditions.ts";

const BUCKET = { apiVersion: "cloud.example.org/v1", kind: "Bucket" };
const KEY = "crossplane.io/composition-resource-name";
const HEALTHY = { Synced: "ReconcileSuccess", Ready: "Available", Responsive: "WatchCircuitClosed" };
const TIMEOUT = "Timeout: failed waiting for *unstructured.Unstructured Informer to sync";

const selector = (kind, matchName) => ({ apiVersion: "v1", kind, namespace: "shop", matchName });
const secret = (value) => ({ ...configMap("token"), kind: "Secret", stringData: { value } });
const edit = (at, spec) => ({ at, apply: app("demo", spec) });
const named = (metadata, spec = {}) => ({ ...BUCKET, metadata: { namespace: "shop", name: "b", ...metadata }, spec });
const stateAt = ({ reconciles }, time) => reconciles.findLast(({ end }) => end <= time);
const firstAt = ({ reconciles }, time) => reconciles.find(({ at }) => at === time)?.steps[0].passes;
const delivered = (passes) => passes && [passes.length, ...Object.keys(passes[0].request.requiredResources ?? {})];
const conditions = ({ composite }) =>
  Object.fromEntries(conditionsOf(composite).map(({ type, reason, message }) => [type, message ?? reason]));

describe.each(["v2.4", "v2.3", "v1.20"])("on %s", (crossplane) => {
  const healthy = crossplane === "v1.20" ? { Synced: HEALTHY.Synced, Ready: HEALTHY.Ready } : HEALTHY;

  test("a value of the wrong type turns custom conditions Unknown, and leaves Ready and the status", async () => {
    const scenario = { crossplane, timeline: [edit("10s", { port: 80 }), edit("20s", { port: "81" })] };
    const trace = await play({ scenario }, (_, { spec: { port = "1" } }) => ({
      ...desiring({ it: configMap("c", { port }) }, { port: String(port) }),
      conditions: [{ type: "Checked", status: "STATUS_CONDITION_TRUE", reason: "Fine" }],
    }));
    expect(conditions(stateAt(trace, 18))).toEqual({
      ...healthy,
      Checked: "A fatal error occurred before the status of this condition could be determined.",
      Synced:
        'cannot compose resources: cannot apply composed resource "it": failed to create typed patch object (shop/c; /v1, Kind=ConfigMap): .data.port: expected string, got &value.valueUnstructured{Value:80}',
    });
    expect(stateAt(trace, 18)).toMatchObject({
      composite: { status: { port: "1" } },
      composed: { it: { data: { port: "1" } } },
    });
    expect(conditions(stateAt(trace, 28))).toEqual({ ...healthy, Checked: "Fine" });
  });

  test("an invalid change keeps the old object, while the other resources move on", async () => {
    const trace = await play({ scenario: { crossplane, timeline: [edit("10s", { key: "a b" })] } }, (_, { spec }) =>
      desiring({ a: configMap("a", { [spec.key ?? "k"]: "v" }), b: configMap("b", { key: spec.key ?? "k" }) }),
    );
    const state = stateAt(trace, 18);
    expect(conditions(state)).toEqual({ ...healthy, Synced: "Unsynced resources: a" });
    expect([state.composed.a.data, state.composed.b.data]).toEqual([{ k: "v" }, { key: "a b" }]);
  });

  test("a key that changes kind keeps its name, and leaves the old object behind", async () => {
    const trace = await play({ scenario: { crossplane, timeline: [edit("10s", { cloud: true })] } }, (_, { spec }) => ({
      ...desiring({ it: spec.cloud ? BUCKET : configMap("settings") }),
      requirements: { extraResources: { all: { apiVersion: "v1", kind: "ConfigMap", matchLabels: {} } } },
    }));
    const { composed, steps } = stateAt(trace, 18);
    expect(composed.it).toMatchObject({ ...BUCKET, metadata: { name: "settings" } });
    expect(steps[0].passes.at(-1).request.extraResources.all.items).toHaveLength(1);
  });

  test("an adopted object keeps a field that was never desired, and loses one that no longer is", async () => {
    const documents = {
      "observed-resources": named({ annotations: { [KEY]: "it" } }, { size: 1, tier: "gold", zone: "a" }),
      scenario: { crossplane, timeline: [edit("10s", { plain: true })] },
    };
    const trace = await play(documents, (_, { spec }) =>
      desiring({ it: { ...BUCKET, spec: spec.plain ? { size: 1 } : { size: 1, tier: "gold" } } }),
    );
    expect(stateAt(trace, 18).composed.it.spec).toEqual({ size: 1, zone: "a" });
  });

  test("an undesired resource with no controller is left alone only on v2.4", async () => {
    const timeline = [{ at: "10s", apply: named({ ownerReferences: null }) }, edit("10s", { done: true })];
    const trace = await play({ scenario: { crossplane, timeline } }, (_, { spec }) =>
      desiring(spec.done ? {} : { it: named() }),
    );
    expect(trace.reconciles.flatMap(({ deleted }) => deleted)).toEqual(crossplane === "v2.4" ? [] : ["it"]);
    expect(stateAt(trace, 18).composed).toEqual({});
  });

  test("the smallest TTL above zero sets the timer", async () => {
    const steps = ["90s", "0s", "20s"].map((step) => ({ step }));
    const { pendingTimers } = await play(
      { scenario: { crossplane }, composition: composition(APP, steps) },
      (_, { step }) => ({ meta: { ttl: step } }),
    );
    expect(Math.abs(pendingTimers[0].at - 20)).toBeLessThanOrEqual(2);
  });
});

describe("what wakes an XR", () => {
  const timeline = [{ at: "10s", apply: secret("two") }];

  test.each([
    ["v2.4", [1, "token"]],
    ["v2.3", undefined],
  ])("on %s, a change to a Secret in a step's own requirements: %j", async (crossplane, want) => {
    const { matchName: name, ...rest } = selector("Secret", "token");
    const step = { step: "a", requirements: { requiredResources: [{ requirementName: "token", name, ...rest }] } };
    const documents = { composition: composition(APP, [step]), "required-resources": secret("one") };
    const trace = await play({ ...documents, scenario: { crossplane, timeline } }, () => ({}));
    expect([delivered(firstAt(trace, 0)), delivered(firstAt(trace, 10))]).toEqual([[1, "token"], want]);
  });

  test("a chain is prefetched whole, and its stale link outlives the first object", async () => {
    const documents = {
      "required-resources": [configMap("settings", { next: "token" }), secret("one")],
      scenario: {
        timeline: [
          ...timeline,
          { at: "20s", delete: { apiVersion: "v1", kind: "ConfigMap", namespace: "shop", name: "settings" } },
        ],
      },
    };
    const trace = await play(documents, ({ requiredResources: { settings, token } = {} }) => {
      const next = settings?.items?.[0].resource.data.next;
      return {
        ...desiring(token?.items ? { it: configMap("copy", token.items[0].resource.data) } : {}),
        requirements: {
          resources: { ...REQUIRING.requirements.resources, ...(next && { token: selector("Secret", next) }) },
        },
      };
    });
    expect([0, 10, 20].map((at) => delivered(firstAt(trace, at)))).toEqual([
      [3],
      [1, "settings", "token"],
      [1, "settings", "token"],
    ]);
    expect(stateAt(trace, 28).composed.it.data).toEqual({ value: "dHdv" });
  });
});

describe("a denied kind", () => {
  test("that is composed shows only the timeout, and is created within a minute of the grant", async () => {
    const scenario = { deny: [BUCKET], until: "198s", timeline: [{ at: "130s", grant: BUCKET }] };
    const trace = await play({ scenario }, () => desiring({ it: BUCKET }));
    expect(conditions(stateAt(trace, 108))).toEqual({});
    expect(conditions(stateAt(trace, 128))).toEqual({
      Responsive: HEALTHY.Responsive,
      Synced: `cannot compose resources: cannot get existing composed resources: cannot get composed resource: ${TIMEOUT}`,
    });
    expect(conditions(stateAt(trace, 198))).toEqual(HEALTHY);
  });
});

test("a modern XR whose Composition has writeConnectionSecretsToNamespace never records Responsive", async () => {
  const given = composition();
  const documents = { composition: { ...given, spec: { ...given.spec, writeConnectionSecretsToNamespace: "system" } } };
  const state = stateAt(await play(documents, () => ({})), 8);
  expect(conditions(state)).toEqual({ Synced: HEALTHY.Synced, Ready: HEALTHY.Ready });
  expect(state.composite.spec.writeConnectionSecretToRef).toBeUndefined();
});

test("a resource in another namespace is moved to that of the XR", async () => {
  const state = stateAt(await play({}, () => desiring({ it: named({ namespace: "other" }) })), 8);
  expect([state.composed.it.metadata.namespace, conditions(state)]).toEqual(["shop", HEALTHY]);
});
