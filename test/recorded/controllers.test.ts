import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { afterEach, describe, expect, test, vi } from "vitest";
import { Subject } from "../../src/crossplane/subject.ts";
import { Store } from "../../src/worlds/cluster/api/store.ts";
import { readFolder, traceOf } from "../scenarios.ts";

const CASES = fileURLToPath(new URL("controllers/", import.meta.url));
const DEFINITIONS =
  /^(?:CustomResourceDefinition|CompositeResourceDefinition|Composition(?:Revision)?|FunctionRevision)$/;

/** What differs from one real run to the next: times, UIDs, and the names that are made of them. */
const VARYING = [
  [/\d{4}-\d\d-\d\dT[\d:]{8}Z/g, "TIME"],
  [/[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/g, "UID"],
  [/(?<=(?:cron|watch)-[a-z]+)-(?:\d{10}|[\da-f]{7})\b/g, "-SUFFIX"],
  [/(?<=resourceversion":")\d+/g, "VERSION"],
];
const steady = (value) =>
  JSON.parse(VARYING.reduce((text, [pattern, word]) => text.replaceAll(pattern, word), JSON.stringify(value)));

/** What the CRDs of Operations default. The simulation reads a missing field as its default, and does not store it. */
const DEFAULTS = { concurrencyPolicy: "Allow", successfulHistoryLimit: 3, failedHistoryLimit: 1 };

function comparable({ metadata, ...whole }) {
  // An XR loses the time of its Secret when the write that holds it conflicts, as it did in one real run of two.
  const object = whole.spec?.claimRef ? { ...whole, status: { ...whole.status, connectionDetails: undefined } } : whole;
  const { managedFields: _m, resourceVersion: _r, uid: _u, creationTimestamp: _c, generation: _g, ...kept } = metadata;
  const conditions = object.status?.conditions?.map(({ type, status, reason, message }) => [
    type,
    { status, reason, message },
  ]);
  return steady({
    ...object,
    metadata: kept,
    ...(/^(?:Cron|Watch)Operation$/.test(object.kind) && { spec: { ...DEFAULTS, ...object.spec } }),
    ...(conditions && { status: { ...object.status, conditions: Object.fromEntries(conditions) } }),
  });
}

function inOrder(objects) {
  const key = ({ kind, metadata, status }) =>
    JSON.stringify([kind, metadata.name, Object.entries(metadata.annotations ?? {}).sort(), status?.failures]);
  return objects.map(comparable).sort((a, b) => key(a).localeCompare(key(b)));
}

/** A trace does not hold the whole cluster, so the scenario is run up to each checkpoint and its store is read. */
async function runUntil(files, seconds) {
  const writes = vi.spyOn(Store.prototype, "set");
  const settings = files.get("scenario.yaml").replace(/^until: .*$/m, `until: ${seconds}s`);
  const trace = await traceOf(new Map([...files, ["scenario.yaml", settings]]));
  const stored = writes.mock.contexts.at(-1).all();
  return { trace, objects: stored.map(({ object }) => object()).filter(({ kind }) => !DEFINITIONS.test(kind)) };
}

afterEach(() => vi.restoreAllMocks());

describe("as the real claim, Usage and Operation controllers did", () => {
  test.each(readdirSync(CASES))("%s", async (name) => {
    const files = readFolder(CASES + name);
    const { checkpoints, events } = JSON.parse(files.get("expected/objects.json"));
    const emit = vi.spyOn(Subject.prototype, "emit");
    const emitted = [];
    for (const want of checkpoints) {
      const { trace, objects } = await runUntil(files, want.by);
      const refused = trace.timeline.find(({ at, type }) => at === want.at && type === "delete")?.refused;
      expect(refused, `the deletion at ${want.at}s`).toBe(want.refused);
      expect(inOrder(objects), `at ${want.by}s`).toEqual(inOrder(want.objects));
      for (const { operation, events } of trace.reconciles)
        if (operation) emitted.push(...events.map((event) => ({ kind: "Operation", ...event })));
    }
    for (const [i, [type, reason, message]] of emit.mock.calls.entries())
      emitted.push({ kind: emit.mock.contexts[i].object.kind, type, reason, message });
    // A real cluster has more: its controllers race, and report what they then retry.
    expect(steady(events)).toEqual(expect.arrayContaining(steady(emitted)));
  });
});
