import fc from "fast-check";
import { expect, test } from "vitest";
import { afterApply, afterUpdate, ownedOf } from "./ownership.ts";

const keyed = { type: "array", "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["name"] };
const SHAPE = { type: "object", properties: { ports: keyed } };
const writer = (manager) => ({ manager, apiVersion: "v1", time: "2024-01-01T00:00:00Z" });
const apply = (live, content, manager = "crossplane") => afterApply(live, content, writer(manager), SHAPE);
const update = (live, content) => afterUpdate(live, content, writer("kubectl"), SHAPE);

test("an apply reverts its own fields, drops those it omits and keeps those of others", () => {
  const edited = update(apply(ownedOf(), { spec: { a: 1, b: 1, c: 1 } }), { spec: { a: 2, b: 1, c: 2, d: 1 } });
  expect(apply(edited, { spec: { a: 1 } }).content).toEqual({ spec: { a: 1, c: 2, d: 1 } });
});

test("a field that two appliers share stays until both omit it", () => {
  const shared = apply(apply(ownedOf(), { a: 1 }), { a: 1 }, "other");
  expect(apply(shared, {}).content).toEqual({ a: 1 });
  expect(apply(apply(shared, {}), {}, "other")).toEqual({ content: {}, owners: [] });
});

test("a keyed list merges by key, and any other list is replaced", () => {
  const theirs = update(ownedOf(), { ports: [{ name: "a" }, { name: "b", port: 1 }], args: [1, 2] });
  const { content } = apply(theirs, { ports: [{ name: "b", host: "x" }, { name: "c" }], args: [3] });
  expect(content).toEqual({ ports: [{ name: "a" }, { name: "b", port: 1, host: "x" }, { name: "c" }], args: [3] });
});

test("a lone applier gets what it last applied, and applying that again changes nothing", () => {
  const key = fc.constantFrom("a", "b", "constructor");
  const { object } = fc.letrec((tie) => ({
    object: fc.dictionary(key, fc.oneof({ maxDepth: 3 }, fc.nat(1), fc.array(fc.nat(1)), tie("object")), {
      noNullPrototype: true,
    }),
  }));
  const converges = fc.property(object, object, (first, second) => {
    const live = apply(apply(ownedOf(), first), second);
    expect(live.content).toEqual(second);
    expect(apply(live, second).content).toBe(live.content);
    expect(apply(live, second).owners).toEqual(live.owners);
  });
  fc.assert(converges, { seed: 1, numRuns: 300 });
});
