import { describe, expect, test } from "vitest";
import { traceLines } from "../src/cli/terminal/trace-text.ts";
import { conditionOf } from "../src/kube/conditions.ts";
import { parseYaml } from "../src/kube/yaml/read.ts";
import { outcomeOf } from "../src/trace/outcome.ts";
import { teardownOf } from "../src/trace/teardown.ts";
import { fixed } from "./findings.ts";
import { readFolder, traceOf } from "./scenarios.ts";

const read = (folder) => Object.fromEntries(readFolder(folder));
const input = (name) => read(`test/inputs/${name}`);
const recorded = (name) => read(`test/recorded/controllers/${name}`);
const textOf = (trace) => [...traceLines(trace, 200)].join("\n");
const edited = (files, name, from, to) => ({ ...files, [name]: files[name].replace(from, to) });

/** The errors and warnings, each with the text of its line. */
async function alarmsOf(files) {
  const { findings } = await traceOf(files);
  return findings
    .filter(({ severity }) => severity !== "info")
    .map(({ code, message, file, line }) => ({ code, message, on: files[file]?.split("\n")[line - 1] }));
}

const alarm = (code, says, on) => ({ code, message: expect.stringContaining(says), on: expect.stringContaining(on) });

describe("a claim", () => {
  test("hides that its XR finds no Composition, and the fix respells the label", async () => {
    const files = input("claim-hides-selection-error");
    const trace = await traceOf(files);
    const { object } = trace.reconciles.at(-1).claim;
    expect(conditionOf(object, "Synced").status).toBe("True");
    expect(conditionOf(object, "Ready")).toMatchObject({ status: "False", reason: "Waiting" });
    expect(await alarmsOf(files)).toEqual([alarm("source-error", 'Did you mean "premium"?', "premum")]);
    expect(await alarmsOf(fixed(files, trace.findings[0].fixes[0]))).toEqual([]);
  });

  test("has its conditions and the keys of its Secret in the text, and a warning if its XR writes none", async () => {
    const files = read("examples/gallery/80-claim");
    expect(textOf(await traceOf(files))).toContain(
      "Claim Cache team-a/sessions · Synced=True · Ready=True · Reachable=True · Secret sessions-connection (host)",
    );
    expect(await alarmsOf(edited(files, "composition.yaml", /^ +writeConnectionSecretsToNamespace.*\n/m, ""))).toEqual([
      alarm("claim-problem", "never gets its Secret", "writeConnectionSecretToRef"),
    ]);
  });

  test("passes an edit on to its XR, which the timeline says", async () => {
    const { timeline, reconciles } = await traceOf(read("examples/gallery/80-claim"));
    const { xr, composite } = reconciles.at(-1);
    expect([timeline.at(-1).woke, composite.spec.size]).toEqual([[xr], "large"]);
  });

  test("that fails makes the run fail, although its XR is Ready", async () => {
    expect(outcomeOf(await traceOf(recorded("claim-conflicts")))).toMatchObject({
      status: "failed",
      message: expect.stringMatching(/^Cache claim-conflicts\/demo: cannot propagate connection details/),
    });
  });
});

describe("a Usage", () => {
  const platform = read("examples/gallery/82-usages-and-teardown");

  test("turns Ready and refuses a deletion", async () => {
    const trace = await traceOf(input("usage-orders-deletion"));
    expect(outcomeOf(trace)).toMatchObject({ status: "ready", resources: 3 });
    expect(trace.timeline.at(-1).refused).toContain("This resource is in-use by 1 usage(s)");
  });

  test("orders a teardown, which the text lists", async () => {
    const trace = await traceOf(platform);
    const gone = teardownOf(trace).filter(({ state }) => state === "gone");
    const kinds = gone.map(({ objects }) => objects[0].split(" ")[0]);
    expect(kinds).toEqual(["Platform", "Release", "Cluster", "Network"]);
    expect(textOf(trace)).toMatch(/^Teardown\n {2}40s {2}gone +Platform default\/shop\n {2}40s {2}refused +Cluster/m);
  });

  test("in a cycle leaves the teardown stuck, which is not Ready", async () => {
    const cycle = edited(platform, "composition.yaml", "kind: Release, resourceRef", "kind: Network, resourceRef");
    const trace = await traceOf(cycle);
    expect(trace.stuck.map(({ object }) => object.kind).sort()).toEqual(["Cluster", "Network"]);
    expect(outcomeOf(trace)).toMatchObject({ status: "not-ready", message: expect.stringContaining("is not deleted") });
    expect(textOf(trace)).toMatch(/^ {2}end {2}stuck +Network default\/shop: This resource is in-use/m);
    expect(trace.findings).toContainEqual(expect.objectContaining({ code: "blocked-deletion", severity: "warning" }));
  });

  test("that protects nothing is a warning", async () => {
    expect(await alarmsOf(recorded("usage-misses"))).toEqual([
      alarm("usage-problem", "Use a ClusterUsage", "of:"),
      alarm("usage-problem", "cannot resolve selectors", "of:"),
    ]);
  });

  test("with neither a user nor a reason is an error", async () => {
    expect(await alarmsOf(edited(input("usage-orders-deletion"), "composition.yaml", /^ +by: .*\n/m, ""))).toEqual([
      alarm("usage-problem", 'either "spec.by" or "spec.reason"', "spec:"),
    ]);
  });

  test("that keeps an undesired resource is an error on that resource", async () => {
    expect(await alarmsOf(recorded("usage-keeps-undesired"))).toEqual([
      alarm("blocked-deletion", 'no longer desires "host"', ""),
    ]);
  });
});

describe("an Operation", () => {
  test("runs with no XR", async () => {
    const files = input("cron-operation");
    const [{ at, steps, composed }] = (await traceOf(files)).reconciles;
    expect(at).toBe(3 * 3600);
    expect(steps[0].passes[0].request.observed?.composite).toBeUndefined();
    expect(composed.settings.metadata).toMatchObject({ namespace: "team-a", name: "sweep" });
    expect(await alarmsOf(files)).toEqual([]);
  });

  test("keeps a step's output", async () => {
    const files = edited(input("cron-operation"), "operation.yaml", "function-go-templating", "function-mine");
    const answer = JSON.stringify({ function: "function-mine", response: { output: { swept: 3 } } });
    const trace = await traceOf({ ...files, "recorded/function-mine.json": answer });
    expect(textOf(trace)).toContain('Output of render: {"swept":3}');
  });

  test("that gives up still shows why its attempts failed", async () => {
    const files = recorded("operation-gives-up");
    expect(await alarmsOf(files)).toEqual([alarm("source-error", "no source", "fail")]);
    expect(outcomeOf(await traceOf(files)).message).toMatch(/failure limit of 3 reached: .*no source/);
  });

  test.each([
    ["cron-invalid", "creates no Operation: cannot parse cron schedule", "schedule:"],
    ["operation-no-namespace", "Give it metadata.namespace", "metadata:"],
  ])("%s fails, on its line", async (name, says, on) => {
    expect(await alarmsOf(recorded(name))).toEqual([alarm("operation-problem", says, on)]);
    expect(outcomeOf(await traceOf(recorded(name))).status).toBe("failed");
  });

  test("counts once an object that several of them apply", async () => {
    expect(outcomeOf(await traceOf(recorded("cron-history")))).toMatchObject({ status: "ready", resources: 1 });
  });

  test("on a schedule does not pile up field managers", async () => {
    const { reconciles } = await traceOf({ ...recorded("cron-history"), "scenario.yaml": "until: 100s\n" });
    const counts = reconciles.map(({ composed }) => composed.stamp.metadata.managedFields.length);
    expect([counts.length, counts.at(-1)]).toEqual([10, counts[1]]);
  });

  test("that watches finds its objects elsewhere in a repository", async () => {
    const { "operation.yaml": operation, "required-resources.yaml": objects } = read(
      "examples/gallery/86-watch-operation",
    );
    const trace = await traceOf({ "operations/mirror/watch.yaml": operation, "samples/prices/objects.yaml": objects });
    expect(outcomeOf(trace)).toMatchObject({ status: "ready", resources: 1 });
  });

  test("that sets itself off is stopped", async () => {
    const files = edited(
      read("examples/gallery/86-watch-operation"),
      "operation.yaml",
      /name: \{\{ \.resource\.metadata\.name \}\}(.*)data: .*?\n/s,
      "name: prices\n                  labels: {mirror: team-b}$1data: {seen: {{ uuidv4 }} }\n",
    );
    expect((await traceOf(files)).cutShort.limit).toContain("Operations in a row");
  });
});

describe("where Crossplane fails", () => {
  test("a response of 5 MB", async () => {
    expect(await alarmsOf(input("five-megabyte-response"))).toEqual([
      alarm("source-error", "received message larger than max", "step: a"),
    ]);
  });

  test("on v1.20, a namespaced resource and a kind of v2", async () => {
    expect(await alarmsOf(input("v1-namespaced-configmap"))).toEqual([
      alarm("invalid", "spec.resourceRefs[0].namespace: field not declared in schema", "namespace: team-a"),
    ]);
    const { reconciles } = await traceOf({ ...input("usage-orders-deletion"), "scenario.yaml": "crossplane: v1.20\n" });
    expect(reconciles[0].error).toContain('no matches for kind "Usage"');
  });

  test("without RBAC for Events and Roles, where Leases need none", async () => {
    const { findings } = await traceOf(input("rbac-advice"));
    const { rules } = parseYaml(findings.find(({ code }) => code === "needs-rbac").snippet);
    expect(rules.map(({ resources, verbs }) => `${verbs[0]} ${resources}`)).toEqual([
      "get events",
      "get roles",
      "get rolebindings",
      "escalate roles",
      "bind roles,clusterroles",
    ]);
  });
});
