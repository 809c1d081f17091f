import { beforeEach, expect, test, vi } from "vitest";
import { configMap, desiring, play } from "../../../test/scripted-world.ts";
import { LIMITS } from "../../kube/limits.ts";

beforeEach(() => {
  vi.spyOn(LIMITS, "reconciles", "get").mockReturnValue(20);
  vi.spyOn(LIMITS, "clockEvents", "get").mockReturnValue(30);
  return () => vi.restoreAllMocks();
});

test.each([
  [20, undefined],
  [21, { limit: "the limit of 20 reconciles" }],
])("a run that wants %d reconciles is cut short by %j", async (wanted, cutShort) => {
  let calls = 0;
  const trace = await play({ scenario: { until: "30m" } }, () => ({ meta: ++calls < wanted ? { ttl: "1s" } : {} }));
  expect([trace.reconciles.length, trace.cutShort]).toEqual([20, cutShort]);
});

test.each([
  [30, undefined],
  [31, { limit: "the limit of 30 clock events" }],
])("a run that wants %d clock events is cut short by %j", async (length, cutShort) => {
  const timeline = Array.from({ length }, () => ({ at: "1s", grant: { apiVersion: "v1", kind: "Secret" } }));
  const trace = await play({ scenario: { timeline } }, () => ({}));
  expect([trace.timeline.length, trace.cutShort]).toEqual([30, cutShort]);
});

test("an XR that wakes itself with each failure is not waited for", async () => {
  vi.restoreAllMocks();
  const refused = desiring({ settings: { ...configMap(""), dta: {} } });
  const trace = await play({ scenario: { crossplane: "v1.20" } }, () => refused);
  expect(trace.cutShort?.limit).toContain("100 failed reconciles for shop/demo");
  expect(trace.reconciles.length).toBeLessThan(110);
});
