import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { listedExamples } from "../src/run/listing.ts";
import { readFolder, traceOf } from "./scenarios.ts";

test.each(readdirSync("examples/gallery"))(
  "%s gives only the errors and warnings that it is there to show",
  async (name) => {
    const files = readFolder(`examples/gallery/${name}`);
    const expected = files.get("expected/findings.txt")?.split(/\s+/).filter(Boolean) ?? [];
    const examples = listedExamples(files);
    expect(examples).not.toEqual([]);
    for (const { id } of examples) {
      const { reconciles, findings, cutShort } = await traceOf(files, { example: id });
      expect(cutShort).toBeUndefined();
      expect(reconciles[0].steps.length).toBeGreaterThan(0);
      expect(findings.filter(({ code, severity }) => severity !== "info" && !expected.includes(code))).toEqual([]);
      expect(findings.map(({ code }) => code)).toEqual(expect.arrayContaining(expected));
    }
  },
);
