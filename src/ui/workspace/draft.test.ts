import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeDraft, encodeDraft } from "./draft.ts";

test("a draft that version 1 stored is still read", () => {
  const { draft } = decodeDraft(readFileSync("test/fixtures/drafts/version-1.json", "utf8"));
  expect(draft.title).toBe("Version 1 draft");
  expect([...draft.files.keys()]).toEqual(["xr.yaml", "composition.yaml"]);
  expect(draft.files.get("xr.yaml")).toContain("name: kept-since-v1");
});

test("any files survive the round trip", () => {
  const path = fc.oneof(fc.constant("__proto__"), fc.string());
  fc.assert(
    fc.property(fc.array(fc.tuple(path, fc.string({ unit: "binary" })), { minLength: 1 }), (entries) => {
      const draft = {
        ...{ id: "a", title: "t", savedAt: 2, lesson: "l", folder: { name: "f", id: "i" }, focus: { example: "e" } },
        files: new Map(entries),
        toDisk: new Map([["added.yaml", undefined]]),
        toBaseline: new Map(entries),
        untrusted: false,
        imported: new Set([".env"]),
      };
      const arrival = { draft, writer: "w", base: 1 };
      expect(decodeDraft(encodeDraft(arrival))).toEqual(arrival);
    }),
    { seed: 1 },
  );
});

test.each(["", "{", "null", '{"version":2,"id":"a","title":"t","savedAt":1,"files":[["a","b"]]}', '{"version":1}'])(
  "%j is not a draft",
  (text) => expect(decodeDraft(text)).toBeUndefined(),
);
