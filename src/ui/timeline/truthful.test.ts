import { expect, test } from "vitest";
import { managed, played } from "../../../test/played.ts";
import { readFolder, traceOf } from "../../../test/scenarios.ts";
import { withoutNoise } from "../code/noise.ts";
import { sinceLastTime } from "../detail/reconcile-changes.ts";
import { tabsFor } from "../detail/tabs.ts";
import { effectsOf } from "../passes/step-effects.ts";
import { whenRendered } from "../passes/when-rendered.ts";
import { resolvePass } from "../session/selection.ts";
import { headline } from "../summary/headline.ts";
import { chipNotes, chipTitle, eventNote, outcomeLook } from "./chip-text.ts";
import { lanesOf, pendingTimer } from "./lanes.ts";
import { triggerLabel, triggerSentence } from "./triggers.ts";

const recorded = (name) => traceOf(readFolder(`test/recorded/cluster/${name}`), { world: "cluster" });
const firstAt = (trace, at) => trace.reconciles.findIndex((reconcile) => reconcile.at >= at);
const since = (trace, index) => sinceLastTime(trace, index, withoutNoise);

test("a reconcile without a pipeline is not the same as before, and nor is the one after a pause", async () => {
  const trace = await recorded("paused-then-deleted");
  expect(since(trace, firstAt(trace, 10)).sentence).toBe("No pipeline ran, because the XR is paused.");
  expect(since(trace, firstAt(trace, 60)).sentence).toMatch(/^No pipeline ran, because the XR is (being )?deleted/);
  const resumed = since(trace, firstAt(trace, 30));
  expect(resumed.sentence).toMatch(/^The pipeline runs again, after it did not/);
  expect(resumed.against).toBe(firstAt(trace, 10) - 1);
  expect(resumed.changes.map(({ group }) => group)).toContain("Required");
});

test("a pipeline is the same as before only when all that it saw and returned is", async () => {
  const settings = { providers: "none", until: "2m" };
  const trace = await played(managed("vpc", "VPC", {}), { settings });
  const last = trace.reconciles.length - 1;
  expect(since(trace, last).sentence).toMatch(/saw the same as before, and returned the same/);

  const changed = structuredClone(trace.reconciles[last]);
  changed.steps[0].passes[0].request.observed.resources.vpc.connectionDetails = { password: "bmV3" };
  const { sentence, changes } = since({ ...trace, reconciles: trace.reconciles.with(last, changed) }, last);
  expect([sentence, changes.map(({ name }) => name)]).toEqual(["", ["vpc"]]);
});

test("a step that could not be called twice was not answered from a cache", async () => {
  const steps = [{ step: "ready", functionRef: { name: "function-auto-ready" } }].map((step) => ({
    ...step,
    credentials: [{ name: "cloud", source: "Secret", secretRef: { namespace: "default", name: "absent" } }],
  }));
  const trace = await played(steps, { settings: { until: "20s" } });
  expect(since(trace, trace.reconciles.length - 1).sentence).toMatch(/^No function was called/);
});

test("a folded chip holds one cause, and gives the time of the reconcile that it shows", async () => {
  const trace = await recorded("scheduler");
  for (const { folds } of lanesOf(trace)) {
    for (const { cause, indexes } of folds) {
      const kinds = indexes.map((index) => {
        const { triggers, xr } = trace.reconciles[index];
        const others = triggers.filter(({ object }) => !object?.endsWith(` ${xr}`));
        return [...new Set(others.map(({ reason, object }) => object?.split(" ")[0] ?? reason))].sort().join();
      });
      if (!/objects|resources/.test(cause)) expect(new Set(kinds).size).toBe(1);
    }
  }

  const timed = await played(managed("vpc", "VPC", {}), { settings: { providers: "none", until: "4m" } });
  const { cause, indexes } = lanesOf(timed)[0].folds.at(-1);
  const alike = indexes.map((index) => timed.reconciles[index]);
  expect(cause).toBe("TTL");
  expect(chipNotes(alike[0], alike)).toEqual([expect.stringMatching(/^\d times until [34]m/)]);
  expect(chipNotes(alike[1], alike)[0]).toMatch(/^at [12]m/);
});

test("a chip names what turned ready, and a step calls new only what does not exist", async () => {
  const subnets = ["a", "b"].map((name) => managed(name, "Subnet", {})).join("");
  const guard =
    '{{ if eq (getResourceCondition "Ready" (index (.observed.resources | default dict) "vpc")).Status "True" }}';
  const trace = await played(`${managed("vpc", "VPC", {})}${guard}\n${subnets}{{ end }}`);
  const { folds } = lanesOf(trace)[0];
  expect(folds.map(({ cause }) => cause).filter((cause) => cause.endsWith("ready"))).toEqual([
    "vpc ready",
    "Subnet ×2 ready",
  ]);
  const labels = ({ steps }) => steps.map((step) => effectsOf(step).map(({ label }) => label));
  expect(labels(trace.reconciles[0])).toEqual([["1 new"], ["changed nothing"]]);
  expect(labels(folds.find(({ cause }) => cause === "vpc ready").first)).toEqual([
    ["2 new", "1 existing"],
    ["1 marked ready"],
  ]);
});

test("a resource that was rendered and then deleted did render in this run", async () => {
  const trace = await recorded("required-configmap-lifecycle");
  const from = trace.reconciles.findIndex(({ deleted }) => deleted.length > 0);
  const { deleted, steps } = trace.reconciles[from];
  const block = (name) => ({ block: "resource", name });
  expect(whenRendered(block(deleted[0]), steps[0].name, trace, from).when).toMatch(/earlier|later/);
  expect(
    whenRendered(block(deleted[0]), steps[0].name, { ...trace, reconciles: trace.reconciles.slice(0, from + 1) }, from),
  ).toEqual({ when: "earlier", index: from - 1 });
  expect(whenRendered(block("other"), steps[0].name, trace, from)).toEqual({ when: "never" });
});

test("a cached pass has no function input, and a called one has", async () => {
  const { reconciles } = await recorded("response-cache");
  const tabs = (reconcile) => {
    const selection = { reconcile: 0, step: reconcile.steps[0].name };
    return tabsFor(selection, resolvePass(reconcile, selection), true).map(({ label }) => label);
  };
  expect(tabs(reconciles[0])).toContain("Function input");
  expect(tabs(reconciles.find(({ steps }) => steps[0].passes[0].cached))).toEqual(["Output", "Messages"]);
});

const ENTRY = {
  ...{ at: 0, end: 0, xr: "shop", xrKind: { apiVersion: "example.org/v1", kind: "App" } },
  ...{ triggers: [], steps: [], composite: {}, composed: {}, deleted: [], events: [] },
};

test("a refused XR was not created, and a log shows neither causes nor writes", () => {
  const refused = { ...ENTRY, refused: true, error: "invalid" };
  expect([triggerLabel(refused), chipTitle(refused)]).toEqual(["refused", "did not run"]);
  const logged = { ...ENTRY, steps: [{ outcome: "stable", passes: [{}] }], composed: { bucket: {} } };
  expect([triggerLabel(logged), chipTitle(logged)]).toEqual(["logged", "1 pass, not Ready"]);
  expect(headline(logged).facts).toEqual(["1 resource desired"]);
  expect(outcomeLook({ ...logged, incomplete: "no response" }).label).toBe("outcome not in the log");
});

test("an Operation succeeds, and is no XR", () => {
  const operation = {
    ...ENTRY,
    xrKind: { apiVersion: "ops.crossplane.io/v1alpha1", kind: "Operation" },
    operation: {},
    composite: { status: { conditions: [{ type: "Succeeded", status: "True" }] } },
  };
  expect(outcomeLook(operation)).toEqual({ mark: "done", label: "succeeded" });
  expect(triggerSentence(operation, { reason: "start" })).toBe("The Operation was created");
});

test("an event that was refused or skipped says so, and not that it woke nothing", () => {
  const notes = [{}, { missed: true }, { refused: "in use" }, { skipped: "absent" }, { woke: ["shop"] }].map((rest) =>
    eventNote({ type: "delete", woke: [], ...rest }),
  );
  expect(notes).toEqual(["woke nothing", "missed", "refused", "skipped", undefined]);
});

test("an XR does not show the timer of another kind's XR of its name", () => {
  const timer = { xr: "shop", reason: "ttl", at: 60 };
  const other = { ...ENTRY, xrKind: { apiVersion: "example.org/v1", kind: "Db" }, controller: { timer } };
  const trace = { reconciles: [ENTRY, other], pendingTimers: [timer] };
  expect(lanesOf(trace).map((lane) => pendingTimer(trace, lane))).toEqual([undefined, timer]);
});

test("a nested XR's first reconcile is its creation, though a watch saw it", async () => {
  const [, nested] = lanesOf(await traceOf(readFolder("examples/gallery/78-nested-xrs")));
  expect(nested.folds.map(({ cause }) => cause).slice(0, 3)).toEqual(["created", "Instance", "XR changed"]);
});
