import { expect, test } from "vitest";
import { readFolder, traceOf } from "../../../test/scenarios.ts";
import { headline } from "../summary/headline.ts";
import { desiredRow } from "./desired-row.ts";
import { effectOf, sectionsOf } from "./sections.ts";
import { verdictSentence } from "./verdict.ts";

async function firstReconcile(folder) {
  return (await traceOf(readFolder(folder))).reconciles[0];
}

function row(step, name) {
  const { histories } = sectionsOf(step).find(({ reader }) => reader.row === name);
  return Object.fromEntries(
    histories.map(({ key, entries }) => [key, entries.map((entry) => entry?.nothing?.type ?? entry?.change)]),
  );
}

test("seeded, found and missing keys read differently, and line up across passes", async () => {
  const reconcile = await firstReconcile("examples/gallery/01-missing-configmap");
  const [step] = reconcile.steps;
  expect(row(step, "received")).toEqual({ domain: ["seeded", "none"], size: ["seeded", "changed"] });
  expect(row(step, "requirements")).toEqual({ domain: ["added", "same"], size: ["added", "same"] });
  expect(row(step, "desired")).toEqual({
    service: ["added", "same"],
    deployment: [undefined, "added"],
    ingress: [undefined, "withheld"],
  });
  expect(effectOf(step, desiredRow)).toEqual({
    added: ["deployment", "service"],
    exists: [],
    changed: [],
    removed: [],
  });
  expect(verdictSentence(step, 0)).toBe("It requires domain and size, so Crossplane fetches those and calls again.");
  expect(headline(reconcile)).toMatchObject({
    title: "Settled in 2 passes",
    facts: ["2 resources applied", "Ready=True"],
  });
});

test("a refused lookup reads as denied", async () => {
  const { steps } = await firstReconcile("test/recorded/cluster/rbac-denied-secret");
  expect(Object.values(row(steps[0], "fetched")).flat()).toContain("denied");
});

test("a step that never settles has no effect, and names the key that moved", async () => {
  const reconcile = await firstReconcile("test/recorded/render/cue-flip-flop");
  const [step] = reconcile.steps;
  expect(effectOf(step, desiredRow)).toEqual({ added: [], exists: [], changed: [], removed: [] });
  expect(verdictSentence(step, 1)).toMatch(/^The requirements changed \(\w+/);
  expect(headline(reconcile)).toMatchObject({ tone: "bad", title: `Step ${step.name} did not settle in 6 passes` });
});
