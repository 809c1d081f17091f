import fc from "fast-check";
import { expect, test } from "vitest";
import { Tracker } from "./tracker.ts";

const labels = fc.dictionary(fc.constantFrom("a", "b", "c", "a=1"), fc.constantFrom("1", "2", ""), { maxKeys: 3 });
const place = {
  apiVersion: fc.constantFrom("example.org/v1", "example.org/v2"),
  kind: fc.constantFrom("Team", "Zone"),
  namespace: fc.constantFrom("", "shop", "blog"),
};
const named = fc.record({ ...place, name: fc.constantFrom("x", "y") });
const step = fc.constantFrom("first", "second");
const required = fc.record({ ...place, name: fc.constantFrom("", "", "x"), labels, step, key: fc.constant("key") });
const record = fc.record({
  composed: fc.array(named, { maxLength: 3 }),
  required: fc.array(required, { maxLength: 5 }),
});
const operations = fc.array(fc.tuple(fc.constantFrom("p", "q", "r", "s"), fc.option(record, { freq: 4 })), {
  maxLength: 20,
});

function matches(reference, object, its) {
  if (reference.apiVersion !== object.apiVersion || reference.kind !== object.kind) return false;
  if (reference.name) return reference.name === object.name && reference.namespace === object.namespace;
  const inScope = reference.namespace === "" || reference.namespace === object.namespace;
  return inScope && Object.entries(reference.labels).every(([key, value]) => its[key] === value);
}

test("the tracker agrees with a scan of every reference", () => {
  const agrees = fc.property(operations, fc.array(fc.tuple(named, labels), { minLength: 10 }), (history, objects) => {
    const tracker = new Tracker();
    const records = new Map();
    for (const [xr, dependencies] of history) {
      if (dependencies) tracker.track(xr, dependencies);
      else tracker.forget(xr);
      records.set(xr, dependencies ?? { composed: [], required: [] });
    }
    const references = [...records].flatMap(([xr, each]) =>
      [...each.composed, ...each.required].map((one) => [xr, one]),
    );
    for (const [object, its] of objects) {
      const scanned = references.filter(([, reference]) => matches(reference, object, its)).map(([xr]) => xr);
      expect(tracker.dependants(object, its)).toEqual(new Set(scanned));
    }
    const name = ({ apiVersion, kind }) => `${apiVersion} ${kind}`;
    expect(new Set(tracker.kinds().map(name))).toEqual(new Set(references.map(([, reference]) => name(reference))));
    for (const [xr, each] of records) {
      expect(tracker.composed(xr) ?? []).toEqual(each.composed);
      expect(tracker.requirements(xr, "first")).toEqual(each.required.filter((one) => one.step === "first"));
    }
  });
  fc.assert(agrees, { seed: 1, numRuns: 300 });
});
