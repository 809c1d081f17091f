import { expect, test } from "vitest";
import { itemsOf, lanesOf, momentsOf } from "./lanes.ts";

const reconcile = (at, xr, shape = "same", kind = "App") => ({
  at,
  end: at,
  xr,
  error: shape,
  steps: [],
  composed: {},
  deleted: [],
  xrKind: { apiVersion: "v1", kind },
  triggers: [{ reason: "ttl" }],
});
const folds = (summary) => lanesOf(summary).map((lane) => lane.folds.map(({ indexes }) => indexes));

test("like reconciles of one XR fold, across those of other XRs", () => {
  const reconciles = [
    reconcile(0, "a"),
    reconcile(0, "b"),
    reconcile(60, "a"),
    reconcile(61, "b", "other"),
    reconcile(120, "a"),
  ];
  expect(folds({ reconciles })).toEqual([[[0, 2, 4]], [[1], [3]]]);
});

test("an event ends a fold, and comes before what it woke", () => {
  const summary = { reconciles: [reconcile(0, "a"), reconcile(10, "a"), reconcile(10, "a")], timeline: [{ at: 10 }] };
  expect(folds(summary)).toEqual([[[0], [1, 2]]]);
  const items = itemsOf(lanesOf(summary), summary.timeline);
  expect(items.map((item) => item.indexes?.[0] ?? "event")).toEqual([0, "event", 1]);
  expect(momentsOf(items).map(({ at }) => at)).toEqual([0, 10]);
});

test("XRs of one name and different kinds have a lane each", () => {
  expect(folds({ reconciles: [reconcile(0, "a"), reconcile(0, "a", "same", "Db")] })).toEqual([[[0]], [[1]]]);
});

test("reconciles with different causes do not fold", () => {
  const woken = (object) => ({ ...reconcile(0, "a"), triggers: [{ reason: "watch", object }] });
  expect(folds({ reconciles: [woken("App a"), woken("Node n1"), woken("Node n2")] })).toEqual([[[0], [1, 2]]]);
});
