import { expect, test } from "vitest";
import { APP, app, desiring, play } from "../../../test/scripted-world.ts";

const limit =
  "the limit of 10 levels of XRs under shop/demo, whose Composition composes its own kind, App, directly or through another";

test.each([
  [10, undefined],
  [11, { limit }],
])("%d levels of XRs are cut short by %j", async (levels, cutShort) => {
  const trace = await play({ xr: app("demo", { levels }) }, (_, { spec }) =>
    desiring(spec.levels > 1 ? { child: { ...APP, spec: { levels: spec.levels - 1 } } } : {}),
  );
  expect([new Set(trace.reconciles.map(({ xr }) => xr)).size, trace.cutShort]).toEqual([10, cutShort]);
});

test("an XR that composes itself is not nested", async () => {
  const trace = await play({ scenario: { until: "1s" } }, () => desiring({ self: app() }));
  expect(trace.reconciles.at(-1).composite.metadata.ownerReferences).toMatchObject([{ name: "demo" }]);
  expect(trace.cutShort).toBeUndefined();
});

test.each([
  [2, undefined],
  [9, { limit: limit.replace("10 levels of XRs", "1,000 resources") }],
])("%d levels of XRs that each compose 40 are cut short by %j", async (levels, cutShort) => {
  const trace = await play({ xr: app("demo", { levels }) }, (_, { spec }) => {
    const child = { ...APP, spec: { levels: spec.levels - 1 } };
    return desiring(Object.fromEntries(Array.from({ length: spec.levels > 1 ? 40 : 0 }, (_, i) => [`c${i}`, child])));
  });
  expect(trace.cutShort).toEqual(cutShort);
  expect(trace.reconciles.length).toBeLessThan(1_000);
});
