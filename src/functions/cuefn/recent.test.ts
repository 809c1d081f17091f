import fc from "fast-check";
import { expect, test } from "vitest";
import { Recent } from "./recent.ts";

test("keeps exactly the keys that were used last, and reports each one that it drops", () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(..."abcdef")), (keys) => {
      const live = new Set();
      const recent = new Recent(3, { dropped: (key) => live.delete(key) });
      for (const key of keys) {
        recent.get(key, () => {
          expect(live).not.toContain(key);
          live.add(key);
          return key;
        });
      }
      expect(live).toEqual(new Set([...new Set(keys.toReversed())].slice(0, 3)));
    }),
    { seed: 1 },
  );
});

test("keeps the latest value even if it costs more than the capacity", () => {
  const recent = new Recent(3, { costOf: (key) => key.length });
  expect([recent.get("long key", () => 1), recent.get("long key", () => 2)]).toEqual([1, 1]);
});
