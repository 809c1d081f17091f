import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { composeInTurn } from "../api-server.ts";

const cases = ["api-server.json", "api-server-more.json"].flatMap((name) =>
  JSON.parse(readFileSync(new URL(name, import.meta.url), "utf8")),
);

describe("as kube-apiserver did", () => {
  for (const { name, crd, applies, results } of cases) {
    test(name, async () => {
      const outcomes = await composeInTurn(applies, crd);
      for (const [i, { status, stored, message, contains }] of results.entries()) {
        const { refusal, stored: got } = outcomes[i];
        if (status < 400) {
          // The recordings leave out what the server allocates, and the XR adds metadata of its own.
          const { metadata, ...body } = stored;
          expect(refusal).toBeUndefined();
          expect(got).toMatchObject(body);
          expect(got.metadata.generation).toBe(metadata.generation);
        } else if (contains) for (const part of contains) expect(refusal).toContain(part);
        else expect(refusal).toBe(message);
      }
    });
  }
});
