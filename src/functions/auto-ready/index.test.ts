import { describe, expect, test } from "vitest";
import { stepOf } from "../../../test/steps/call.ts";

const OPEN = { flags: ["--feature-gates=CELHealthcheckCustomizations=true"] };
const conditions = (...types) => types.map((type) => ({ type, status: "True" }));

async function judge(resource, input = "", options = {}, context = {}) {
  const step = await stepOf("function-auto-ready", input, options);
  const answer = await step.call({
    observed: { resources: { a: { resource } } },
    desired: { resources: { a: {} } },
    context,
  });
  return { ...answer, ready: answer.desired?.resources.a.ready, why: answer.notes.readiness?.[0].why };
}

test.each([
  ["apps/v1 Deployment", { replicas: 0 }, { conditions: conditions("Available") }, "it has no status.updatedReplicas"],
  [
    "apps/v1 Deployment",
    { replicas: 2 },
    { updatedReplicas: 2, availableReplicas: 1 },
    "its status.availableReplicas is 1, not 2",
  ],
  [
    "apps/v1 StatefulSet",
    {},
    { readyReplicas: 1, currentReplicas: 1 },
    "its status.currentRevision is not its status.updateRevision",
  ],
  ["apps/v1 ReplicaSet", {}, {}, "0 of its 1 replicas are available"],
  ["batch/v1 Job", {}, { conditions: conditions("Suspended", "Complete") }, "its Suspended condition is True"],
  [
    "batch/v1 CronJob",
    {},
    { lastScheduleTime: "2024-01-01T01:00:00Z", lastSuccessfulTime: "2024-01-01T01:30:00+01:00" },
    "its last job did not succeed",
  ],
  ["v1 Service", { type: "LoadBalancer" }, {}, "its load balancer has no address"],
  ["example.org/v1 Bucket", {}, {}, "it has no Ready condition"],
  [
    "example.org/v1 Bucket",
    {},
    { conditions: [{ type: "Ready", status: "False", reason: "Creating" }] },
    "its Ready condition is False (Creating)",
  ],
  [
    "example.org/v1 Bucket",
    {},
    { conditions: [...conditions("Ready"), { type: "Synced", status: true }] },
    "one of its conditions is malformed, so none of them is read",
  ],
])("%s with %j and %j is left undecided", async (type, spec, status, why) => {
  const [apiVersion, kind] = type.split(" ");
  expect(await judge({ apiVersion, kind, spec, status })).toMatchObject({ ready: undefined, why });
});

test("a failed check for the kind falls through to the Ready condition", async () => {
  const pod = { apiVersion: "v1", kind: "Pod", status: { phase: "Running", conditions: conditions("Ready") } };
  expect(await judge(pod)).toMatchObject({ ready: "READY_TRUE", why: "its Ready condition is True" });
});

test("the input's TTL wins over the flag's, and a bad one is fatal", async () => {
  expect((await judge({}, "", { flags: ["--ttl", "2m"] })).meta.ttl).toBe("120s");
  expect((await judge({}, "ttl: 5s", { flags: ["--ttl", "2m"] })).meta.ttl).toBe("5s");
  expect((await judge({}, "ttl: '5'")).messages).toEqual(['cannot set ttl: time: missing unit in duration "5"']);
});

describe("a CEL health check", () => {
  const map = { apiVersion: "v1", kind: "ConfigMap", data: { state: "new" } };
  const inline = (expression) => `celHealthCheckCustomization:\n  _v1_ConfigMap: ${JSON.stringify(expression)}`;
  const from = "celHealthCheckCustomizationFrom: '[example.org/env].checks'";
  const context = { "example.org/env": { checks: { _v1_ConfigMap: "object.data.state == 'done'" } } };

  test("is ignored, with a note, behind its closed gate", async () => {
    const { ready, notes } = await judge(map, inline("false"));
    expect(ready).toBe("READY_TRUE");
    expect(notes.ignored[0].message).toContain("--feature-gates=CELHealthcheckCustomizations=true");
  });

  test("can come from the context, and can say false", async () => {
    expect((await judge(map, from, OPEN, context)).ready).toBe("READY_FALSE");
  });

  test("in the input wins over one in the context", async () => {
    expect((await judge(map, `${from}\n${inline("has(object.data)")}`, OPEN, context)).ready).toBe("READY_TRUE");
  });

  test("in the input crashes the function when the context has none", async () => {
    expect((await judge(map, `${from}\n${inline("true")}`, OPEN)).error).toContain("Unavailable");
  });

  test.each([
    ["object.data.ready", "celQuery does not return a bool type"],
    ["object.status.up == true", "failed to eval the program: no such key: status"],
    ["ok", "failed to compile query: ERROR: <input>:1:1: undeclared reference to 'ok' (in container '')\n | ok\n | ^"],
  ])("%s warns and falls through", async (expression, message) => {
    const { results, ready } = await judge(map, inline(expression), OPEN);
    expect(results).toMatchObject([{ severity: "SEVERITY_WARNING", message }]);
    expect(ready).toBe("READY_TRUE");
  });
});

test("the gate opens from the Function's DeploymentRuntimeConfig", async () => {
  const containers = [{ name: "package-runtime", args: OPEN.flags }];
  const functions = [
    {
      apiVersion: "pkg.crossplane.io/v1",
      kind: "Function",
      metadata: { name: "function-auto-ready" },
      spec: { package: "example.org/function-auto-ready:v0.7.0", runtimeConfigRef: { name: "cel" } },
    },
    {
      apiVersion: "pkg.crossplane.io/v1beta1",
      kind: "DeploymentRuntimeConfig",
      metadata: { name: "cel" },
      spec: { deploymentTemplate: { spec: { template: { spec: { containers } } } } },
    },
  ];
  const files = { "functions.yaml": functions.map((object) => JSON.stringify(object)).join("\n---\n") };
  const input = "celHealthCheckCustomization: {_v1_Secret: 'has(object.data)'}";
  expect((await judge({ apiVersion: "v1", kind: "Secret" }, input, { files })).ready).toBe("READY_FALSE");
});
