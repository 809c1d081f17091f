import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { filesFromTxtar } from "../src/scenario/txtar.ts";
import { traceOf } from "./scenarios.ts";

const fixture = (name) => readFileSync(new URL(`fixtures/traces/${name}`, import.meta.url), "utf8");

/** Who owns which field is Kubernetes' to say, not the format's, and a tag is a hash of a request that holds it. */
function formatOnly(key, value) {
  if (key === "managedFields") return undefined;
  return key === "tag" ? expect.stringMatching(/^[\da-f]{64}$/) : value;
}

test("the trace still has everything that version 1 had", async () => {
  const trace = JSON.parse(JSON.stringify(await traceOf(filesFromTxtar(fixture("v1.txtar")))));
  const { findings, ...released } = JSON.parse(fixture("v1.json"), formatOnly);
  expect(trace).toMatchObject(released);
  // Later releases may find more, and word it better.
  for (const { code, severity, file, line } of findings) {
    expect(trace.findings).toContainEqual(expect.objectContaining({ code, severity, file, line }));
  }
});
