import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { APP, app, composition, configMap, desiring, play, REQUIRING } from "../../../test/scripted-world.ts";
import { conditionOf } from "../../kube/conditions.ts";

const BUCKET = { apiVersion: "example.org/v1", kind: "Bucket" };
const TEAM = { apiVersion: "example.org/v1", kind: "Team" };
const FATAL = { results: [{ severity: "SEVERITY_FATAL", message: "no" }] };
const ASKS_FOR_TEAM = { requirements: { resources: { team: { ...TEAM, matchName: "core" } } } };

const bucket = (_, { spec }) => desiring({ bucket: { ...BUCKET, spec: { size: spec.size ?? 1 } } });
const churn = (_, { seed }) => desiring({ token: configMap("token", { value: String(seed) }) });
const between = (low, high) => expect.toSatisfy((value) => value >= low && value <= high);
const times = ({ reconciles }) => reconciles.map(({ at }) => at);
const reasons = ({ reconciles }, after) =>
  reconciles.filter(({ at }) => at > after).map(({ triggers }) => triggers[0].reason);
const observedXr = ({ steps }) => steps[0].passes[0].request.observed.composite.resource;

describe("a fresh XR", () => {
  test("takes three reconciles, and sees itself as a real one does", async () => {
    const { reconciles, pendingTimers } = await play({}, bucket);
    const [first, second, third] = reconciles.map(observedXr);
    expect(reconciles.map(({ controller }) => controller.wrote)).toEqual([true, true, false]);
    expect(first.status).toBeUndefined();
    expect(first.metadata).toMatchObject({
      generation: 3,
      finalizers: ["composite.apiextensions.crossplane.io"],
      labels: { "crossplane.io/composite": "demo" },
      creationTimestamp: "2024-01-01T00:00:00Z",
    });
    expect(first.spec.crossplane).toEqual({
      compositionRef: { name: "app" },
      compositionRevisionRef: { name: expect.stringMatching(/^app-[0-9a-f]{7}$/) },
      compositionUpdatePolicy: "Automatic",
    });
    expect(second.metadata.generation).toBe(4);
    expect(conditionOf(reconciles[0].composite, "Responsive")).toBeUndefined();
    expect(third.status.conditions.map(({ type }) => type)).toEqual(["Synced", "Ready", "Responsive"]);
    expect(pendingTimers).toEqual([{ xr: "shop/demo", reason: "ttl", at: between(54, 66) }]);
  });

  test("takes two on v1.20, with a random name and empty claim labels", async () => {
    const { reconciles } = await play(
      { scenario: { crossplane: "v1.20" }, xr: { ...APP, metadata: { name: "demo" } } },
      bucket,
    );
    expect(reconciles).toHaveLength(2);
    expect(reconciles[1].composed.bucket.metadata.name).toMatch(/^demo-[a-z0-9]{5}$/);
    expect(reconciles[1].composed.bucket.metadata.labels["crossplane.io/claim-name"]).toBe("");
    expect(reconciles[1].composite.spec.resourceRefs).toHaveLength(1);
  });
});

test.each([
  ["nothing", { apply: configMap("settings") }, 1],
  ["a composed resource", { apply: configMap("settings", { size: "2" }) }, 2],
  ["a condition", { apply: app("demo", { note: "x" }) }, 3],
])("a reconcile that changes %s", async (_, event, count) => {
  const script = (request) => {
    const size = request.requiredResources?.settings?.items?.[0].resource.data?.size ?? "1";
    return { ...REQUIRING, ...desiring({ bucket: { ...BUCKET, spec: { size } } }) };
  };
  const trace = await play({ scenario: { timeline: [{ at: "10s", ...event }] } }, script);
  expect(times(trace).filter((at) => at === 10)).toHaveLength(count);
  expect(trace.timeline[0].woke).toEqual(["shop/demo"]);
});

describe("timers", () => {
  test("a fresh XR that fails backs off from 4 s", async () => {
    expect(times(await play({ scenario: { until: "60s" } }, () => FATAL))).toEqual([0, 0, 0, 4, 12, 28, 58]);
  });

  test("a settled XR that starts failing backs off from 2 s", async () => {
    const scenario = { until: "70s", timeline: [{ at: "10s", apply: configMap("settings") }] };
    const trace = await play({ scenario }, (request) =>
      request.requiredResources?.settings?.items ? FATAL : REQUIRING,
    );
    expect(times(trace).slice(3)).toEqual([10, 10, 12, 16, 24, 40, 70]);
  });

  test.each([
    ["v2.4", []],
    ["v1.20", ["ttl"]],
  ])("on %s an event at 30 s leaves these timers near 60 s: %j", async (crossplane, want) => {
    const scenario = {
      crossplane,
      until: "70s",
      timeline: [{ at: "30s", provider: { resource: "bucket", ready: true } }],
    };
    expect(reasons(await play({ scenario }, bucket), 30)).toEqual(want);
  });

  test("with no TTL there is no timer, unless the XR asks for a poll", async () => {
    const noTtl = () => ({ meta: {} });
    expect((await play({}, noTtl)).pendingTimers).toEqual([]);
    const xr = { ...APP, metadata: { name: "demo", annotations: { "crossplane.io/poll-interval": "10ms" } } };
    expect((await play({ xr }, noTtl)).pendingTimers).toEqual([{ xr: "demo", reason: "poll", at: between(0.9, 1.1) }]);
  });

  test("with realtime off an unready XR backs off", async () => {
    const unready = () => ({ desired: { resources: { bucket: { resource: BUCKET } } } });
    expect(times(await play({ scenario: { until: "15s", controller: { realtime: false } } }, unready))).toEqual([
      0, 0, 0, 4, 12,
    ]);
  });

  test("only the resync, once for each informer, catches up with a missed change", async () => {
    const scenario = { until: "70m", timeline: [{ at: "10s", missed: true, delete: { resource: "bucket" } }] };
    const trace = await play({ scenario }, (request, call) => ({ ...bucket(request, call), meta: {} }));
    const later = trace.reconciles.filter(({ at }) => at > 0);
    expect(later[0].at).toBeGreaterThan(3240);
    expect(later[0]).toMatchObject({ triggers: [{ reason: "resync" }], applied: { bucket: "created" } });
    const quiet = await play({ scenario: { until: "70m" } }, (request, call) => ({
      ...bucket(request, call),
      meta: {},
    }));
    expect(reasons(quiet, 0)).toEqual(["resync", "resync", "resync"]);
  });
});

test("the sweep stops a watch that nobody references", async () => {
  const edit = (at, spec) => ({ at, apply: app("demo", spec) });
  const scenario = { timeline: [edit("10s", { done: true }), edit("50s", { note: "a" }), edit("61s", { note: "b" })] };
  const { reconciles } = await play({ scenario }, (_, { spec }) => (spec.done ? {} : REQUIRING));
  const watched = (at) => reconciles.findLast((each) => each.at === at).controller.watches.map(({ kind }) => kind);
  expect([watched(0), watched(50), watched(61)]).toEqual([["ConfigMap"], ["ConfigMap"], []]);
});

test.each([
  [{ crossplane: "v1.20" }, true],
  [{ controller: { realtime: false } }, true],
  [{}, undefined],
])("with %j a deleted resource stays unheard: %s", async (settings, unheard) => {
  const scenario = { ...settings, until: "20s", timeline: [{ at: "10s", delete: { resource: "bucket" } }] };
  const last = (await play({ scenario }, bucket)).reconciles.at(-1);
  expect([last.at, last.unheard, Object.keys(last.composed)]).toEqual([10, unheard, unheard ? [] : ["bucket"]]);
});

describe("the circuit breaker", () => {
  test("opens after 45 to 50 reconciles, and closes on the first event after five minutes", async () => {
    const scenario = { timeline: [{ at: "310s", apply: app("demo", { calm: true }) }] };
    const trace = await play({ scenario }, (request, call) =>
      call.spec.calm ? {} : { ...churn(request, call), meta: {} },
    );
    expect(times(trace).filter((at) => at === 0).length).toEqual(between(45, 50));
    expect(trace.timeline.filter(({ type }) => type === "breaker").map(({ at }) => at)).toEqual([0, 310]);
    expect(conditionOf(trace.reconciles.at(-1).composite, "Responsive").status).toBe("True");
  });

  test("a run with no end stops waiting for an XR that never settles", async () => {
    expect((await play({}, churn)).cutShort.limit).toContain("shop/demo, which changes something on every reconcile");
  });

  test("v1.20 has none, so only its rate limit lets time pass", async () => {
    const trace = await play({ scenario: { crossplane: "v1.20", until: "1s" } }, churn);
    expect(trace.reconciles.length).toEqual(between(1099, 1101));
  }, 60_000);
});

describe("a denied kind", () => {
  const deny = [TEAM];

  test("stalls one XR for two minutes while another goes on, and the trace keeps the order of starts", async () => {
    const scenario = { deny, until: "20s", timeline: [{ at: "10s", apply: app("b", { note: "x" }) }] };
    const { reconciles } = await play({ scenario, xr: [app("a", { asks: true }), app("b")] }, (_, { spec }) =>
      spec.asks ? ASKS_FOR_TEAM : {},
    );
    expect(reconciles[0]).toMatchObject({ xr: "shop/a", at: 0, end: 120, denied: deny });
    expect(reconciles[0].steps[0].passes[0]).toMatchObject({
      verdict: "fetch-failed",
      fetched: [{ key: "team", denied: true }],
    });
    expect(reconciles.slice(1).map(({ xr, end }) => `${xr} ${end}`)).toEqual(
      [0, 0, 0, 10, 10, 10].map((at) => `shop/b ${at}`),
    );
  });

  test("carries on inside the same reconcile after a grant", async () => {
    const { reconciles } = await play(
      { scenario: { deny, timeline: [{ at: "30s", grant: TEAM }] } },
      () => ASKS_FOR_TEAM,
    );
    expect(reconciles[0].end).toEqual(between(30, 90));
    expect([reconciles[0].error, reconciles[0].steps[0].passes.length]).toEqual([undefined, 2]);
  });

  test.each([
    ["an edit during the stall", { timeline: [{ at: "30s", apply: app("demo", { note: "x" }) }] }],
    ["a restart", { timeline: [{ at: "30s", restart: true }] }],
    ["v1.20's deadline", { crossplane: "v1.20" }],
  ])("leaves only an event after %s", async (_, settings) => {
    const asks = () => ({ requirements: { extraResources: ASKS_FOR_TEAM.requirements.resources } });
    const [first] = (await play({ scenario: { deny, until: "40s", ...settings } }, asks)).reconciles;
    expect(first.composite.status).toBeUndefined();
    expect(first.events.at(-1).message).toContain("Informer to sync");
  });

  test("that is composed is forbidden once, and then stalls before any function", async () => {
    const { reconciles } = await play({ scenario: { deny: [BUCKET], until: "1s" } }, bucket);
    expect(reconciles[0].events.slice(-2).map(({ reason }) => reason)).toEqual([
      "ComposeResources",
      "RoleBasedAccessControl",
    ]);
    expect(reconciles[0].error).toContain(
      'cannot patch resource "buckets" in API group "example.org" in the namespace "shop"',
    );
    expect(reconciles[0].composite.status).toBeUndefined();
    expect(reconciles[1]).toMatchObject({ end: 120, steps: [], notRun: ["compose"] });
    expect(reconciles[1].error).toContain(
      "cannot get existing composed resources: cannot get composed resource: Timeout",
    );
  });
});

test.each([
  ["v2.4", { realtime: true }, false],
  ["v2.4", { realtime: false }, true],
  ["v2.3", { realtime: true }, true],
])("on %s with %j a changed requirement is answered from the cache: %s", async (crossplane, controller, cached) => {
  const timeline = [
    { at: "10s", apply: configMap("settings") },
    { at: "20s", restart: true },
  ];
  const scenario = { crossplane, controller: { ...controller, responseCache: true }, timeline };
  const { reconciles } = await play({ scenario }, () => REQUIRING);
  expect(reconciles.find(({ at }) => at > 0).steps[0].passes[0].cached).toBe(cached);
});

test("the same files always give the same trace", async () => {
  const change = fc.constantFrom(
    { apply: configMap("settings", { size: "2" }) },
    { apply: app("a", { churn: true }) },
    { apply: app("b", { asks: true }) },
    { apply: app("c") },
    { apply: composition(APP, [{ step: "other" }]) },
    { provider: { resource: "bucket", ready: true } },
    { delete: { resource: "bucket" } },
    { grant: TEAM },
    { restart: true },
  );
  const settings = fc.record({
    crossplane: fc.constantFrom("v2.4", "v2.3"),
    controller: fc.record({ realtime: fc.boolean(), responseCache: fc.boolean() }),
    timeline: fc
      .array(change, { maxLength: 5 })
      .map((all) => all.map((each, i) => ({ at: `${20 * i + 20}s`, ...each }))),
  });
  const script = (request, call) => ({
    ...(call.spec.asks ? ASKS_FOR_TEAM : REQUIRING),
    ...(call.spec.churn ? churn : bucket)(request, call),
  });
  const repeats = fc.asyncProperty(settings, async (scenario) => {
    const files = { xr: [app("a"), app("b")], scenario: { ...scenario, deny: [TEAM], until: "130s" } };
    const trace = await play(files, script);
    expect(JSON.stringify(await play(files, script))).toBe(JSON.stringify(trace));
    expect(times(trace)).toEqual(times(trace).sort((a, b) => a - b));
  });
  await fc.assert(repeats, { seed: 1, numRuns: 12 });
}, 60_000);
