import { describe, expect, test, vi } from "vitest";
import { conditionOf } from "../src/kube/conditions.ts";
import { LIMITS } from "../src/kube/limits.ts";
import { printYaml } from "../src/kube/print-yaml.ts";
import { graphOf } from "../src/trace/graph/index.ts";
import { outcomeOf } from "../src/trace/outcome.ts";
import { AUTO_READY, hclStep } from "./findings.ts";
import { patchStep, templateStep } from "./pipelines.ts";
import { managed, played, resource } from "./played.ts";
import { readFolder, traceOf } from "./scenarios.ts";

const last = (trace) => trace.reconciles.at(-1);
const rounds = ({ timeline }) =>
  timeline.filter(({ type }) => type === "provider").map(({ at, summary }) => `${at} ${summary}`);
const readyAt = (trace, name) =>
  trace.reconciles.find(({ composed }) => conditionOf(composed[name], "Ready")?.status === "True")?.at;
const atProvider = (trace, name) => last(trace).composed[name].status.atProvider;
const reading = (...fields) =>
  fields
    .map((field) => `# {{ dig "resources" "vpc" "resource" "status" "atProvider" "${field}" "" .observed }}\n`)
    .join("");

const VPC = managed("vpc", "VPC", { region: "eu-west-1" }, { name: "main", labels: { tier: "a" } });
const subnet = (fields) => managed("subnet", "Subnet", fields);
const XR = { apiVersion: "example.org/v1", kind: "App" };
const resize = (at) => ({
  at,
  apply: { ...XR, metadata: { name: "demo", namespace: "default" }, spec: { size: "large" } },
});

test("the gallery's network comes up in stages, in few reconciles, and the same on every run", async () => {
  const files = readFolder("examples/gallery/36-play-to-ready");
  const trace = await traceOf(files);
  expect(outcomeOf(trace)).toMatchObject({ status: "ready", resources: 9 });
  expect(rounds(trace)).toEqual([
    "5 2 resources ready, database waiting",
    "10 3 Subnets ready",
    "15 2 resources ready",
    "20 database ready",
    "25 app ready",
  ]);
  expect(trace.reconciles.length).toBeLessThanOrEqual(3 + 3 * rounds(trace).length);
  expect(await traceOf(files)).toEqual(trace);
});

test.each([
  [undefined, {}, false],
  ["auto", { providers: "none" }, true],
  ["none", { providers: "auto" }, false],
  ["auto-unless-scripted", {}, true],
  ["auto-unless-scripted", { providers: "none" }, false],
  ["auto-unless-scripted", { timeline: [{ at: "1s", provider: { resource: "vpc", status: {} } }] }, false],
])("the override %s and the settings %j make providers automatic: %s", async (providers, settings, automatic) => {
  const trace = await played(VPC, { settings: { providers: undefined, ...settings }, overrides: { providers } });
  expect([trace.providers !== undefined, readyAt(trace, "vpc")]).toEqual([automatic, automatic ? 5 : undefined]);
});

describe("references", () => {
  test.each([
    [{ vpcIdRef: { name: "main" } }, 10],
    [{ vpcIdRefs: [{ name: "main" }] }, 10],
    [{ nested: [{ vpcIdSelector: { matchLabels: { tier: "a" }, matchControllerRef: true } }] }, 10],
    [{ targetSelector: { matchLabels: { tier: "a" } } }, 10],
    [{ vpcIdRef: { name: "other", policy: { resolution: "Optional" } } }, 5],
    [{ vpcIdRef: { name: "other" }, vpcId: "vpc-1" }, 5],
    [{ passwordSecretRef: { name: "other", key: "k" }, nodeSelector: { matchLabels: { a: "b" } } }, 5],
    [{ manifest: { spec: { issuerRef: { name: "other" } } } }, 5],
    [{ vpcIdRef: { name: "other" } }, undefined],
    [{ vpcIdSelector: { matchLabels: { tier: "b" } } }, undefined],
    [{ routeTableIdSelector: { matchControllerRef: true } }, undefined],
  ])("%j lets its resource turn Ready at %s", async (fields, at) => {
    expect(readyAt(await played(VPC + subnet(fields)), "subnet")).toBe(at);
  });

  test("the finding marks the first broken link of a chain", async () => {
    const nat = managed("nat", "NATGateway", { subnetIdSelector: { matchControllerRef: true } });
    const trace = await played(VPC + subnet({ vpcIdRef: { name: "mian" } }) + nat);
    const [finding, ...others] = trace.findings.filter(({ code }) => code === "unresolved-reference");
    expect([finding.severity, others]).toEqual(["warning", []]);
    expect(finding.message).toContain('"subnet" waits, because its vpcIdRef finds no such resource named "mian"');
    expect(trace.files[finding.file].split("\n")[finding.line - 1]).toContain("vpcIdRef");
    expect(conditionOf(last(trace).composed.subnet, "Synced").message).toContain("cannot resolve references");
  });

  test("a free-form field of provider-nop is none", async () => {
    const spec = { forProvider: { fields: { networkRef: { name: "other" } } } };
    const trace = await played(
      resource("nop", { apiVersion: "nop.crossplane.io/v1alpha1", kind: "NopResource", spec }),
    );
    expect(readyAt(trace, "nop")).toBe(5);
  });

  test("a cycle is named", async () => {
    const vpc = managed("vpc", "VPC", { subnetIdSelector: { matchControllerRef: true } });
    const { findings } = await played(vpc + subnet({ vpcIdSelector: { matchControllerRef: true } }));
    expect(findings.find(({ code }) => code === "unresolved-reference").message).toContain("in turn waits for it");
  });

  test("an object of the cluster satisfies one, also when it comes later", async () => {
    const vpc = {
      apiVersion: "ec2.aws.upbound.io/v1",
      kind: "VPC",
      metadata: { name: "shared", namespace: "default" },
    };
    const text = subnet({ vpcIdRef: { name: "shared" } });
    expect(readyAt(await played(text, { objects: [vpc] }), "subnet")).toBe(5);
    expect(readyAt(await played(text, { settings: { timeline: [{ at: "30s", apply: vpc }] } }), "subnet")).toBe(35);
  });

  test("a release waits for the cluster whose Secret its ProviderConfig reads", async () => {
    const spec = { forProvider: {}, writeConnectionSecretToRef: { name: "kubeconfig" } };
    const helm = (name, kind, spec) =>
      resource(name, { apiVersion: "helm.m.crossplane.io/v1", kind, metadata: { name }, spec });
    const trace = await played(
      resource("cluster", { apiVersion: "eks.aws.m.upbound.io/v1", kind: "Cluster", spec }) +
        helm("config", "ProviderConfig", { credentials: { secretRef: { name: "kubeconfig", namespace: "default" } } }) +
        helm("release", "Release", { forProvider: {}, providerConfigRef: { name: "config" } }),
    );
    expect([readyAt(trace, "cluster"), readyAt(trace, "release")]).toEqual([5, 10]);
    expect(graphOf(trace).edges.map(({ from, to }) => [from.name, to.name])).toEqual([["cluster", "release"]]);
  });

  test("the spec gets what one resolves to, if code reads that", async () => {
    const read = '# {{ (getComposedResource . "subnet").spec.forProvider.vpcId }}\n';
    const trace = await played(VPC + subnet({ vpcIdSelector: { matchControllerRef: true } }) + read);
    expect(last(trace).composed.subnet.spec.forProvider.vpcId).toBe(atProvider(trace, "vpc").id);
    expect(graphOf(trace).edges.map(({ label }) => label)).toContain("vpcIdSelector");
  });

  test("an XR of another package is taken to compose a kind that is nowhere else", async () => {
    const network = resource("network", { apiVersion: "net.example.org/v1", kind: "XNetwork", spec: {} });
    const text = network + subnet({ vpcIdSelector: { matchLabels: { tier: "b" } } });
    const trace = await played(text);
    expect(readyAt(trace, "subnet")).toBe(10);
    expect(trace.assumptions.join()).toContain("taken to compose the resource with the label tier=b");
    expect(readyAt(await played(text + VPC), "subnet")).toBeUndefined();
  });

  test("the field that one fills has the other resource's id", async () => {
    const read = '# {{ (getComposedResource . "subnet").status.atProvider.vpcId }}\n';
    const trace = await played(VPC + subnet({ vpcIdRef: { name: "main" } }) + read);
    expect(atProvider(trace, "subnet")).toEqual({
      id: expect.stringMatching(/^subnet-/),
      vpcId: atProvider(trace, "vpc").id,
    });
  });
});

describe("what a provider reports", () => {
  test("values suit their names, and the trace lists them as invented", async () => {
    const fields = ["arn", "cidrBlock", "ipv6CidrBlock", "port", "dnsName", "subnetIds", "lastError", "region"];
    const trace = await played(VPC + reading(...fields));
    const { id } = atProvider(trace, "vpc");
    expect(id).toMatch(/^vpc-[0-9a-f]{17}$/);
    expect(atProvider(trace, "vpc")).toEqual({
      id,
      arn: `arn:aws:ec2:eu-west-1:123456789012:vpc/${id}`,
      cidrBlock: expect.stringMatching(/^10\.\d+\.0\.0\/16$/),
      port: 443,
      dnsName: expect.stringMatching(/\.example\.com$/),
      subnetIds: [expect.stringMatching(/^subnet-/)],
      region: "eu-west-1",
    });
    expect(trace.providers.invented[0].fields.map(({ path }) => path.findLast((key) => key !== 0)).sort()).toEqual([
      "arn",
      "cidrBlock",
      "crossplane.io/external-name",
      "dnsName",
      "id",
      "port",
      "subnetIds",
    ]);
  });

  test.each([
    ["range $key, $id := $at.units }}{{ end", { units: { example: expect.any(String) } }],
    ["range $i, $id := $at.units }}{{ end", { units: [expect.any(String)] }],
    ["$at.units | default dict", { units: {} }],
    ["$at.fleet | default list", { fleet: [expect.any(String)] }],
    ["add 1 $at.weight", { weight: 1 }],
    ["$at.address | default dict", { address: expect.stringContaining("example.com") }],
    ['(fromJson ($at.config | default "{}")).port', { config: '{"port":443}' }],
    ['b64dec ($at.user | default "")', { user: btoa("admin") }],
  ])("with no CRD, `%s` shows the type", async (code, fields) => {
    const text = `{{ $at := dig "resources" "vpc" "resource" "status" "atProvider" "" .observed }}{{ if $at }}# {{ ${code} }}{{ end }}\n`;
    expect(atProvider(await played(VPC + text), "vpc")).toMatchObject(fields);
  });

  test("a value that is patched to the XR has the type that the XRD wants", async () => {
    const object = (properties) => ({ type: "object", properties });
    const status = object({ load: { type: "integer" }, peers: { type: "array", items: { type: "string" } } });
    const schema = { openAPIV3Schema: object({ spec: object({ size: { type: "string" } }), status }) };
    const xrd = {
      apiVersion: "apiextensions.crossplane.io/v2",
      kind: "CompositeResourceDefinition",
      metadata: { name: "apps.example.org" },
      spec: {
        group: "example.org",
        names: { kind: "App", plural: "apps" },
        versions: [{ name: "v1", served: true, referenceable: true, schema }],
      },
    };
    const patches = Object.entries({ weight: "load", fleet: "peers" }).map(([from, to]) => ({
      type: "ToCompositeFieldPath",
      fromFieldPath: `status.atProvider.${from}`,
      toFieldPath: `status.${to}`,
    }));
    const base = { apiVersion: "sql.example.org/v1", kind: "Instance", spec: { forProvider: {} } };
    const trace = await played([patchStep([{ name: "db", base, patches }])], { files: { "xrd.yaml": printYaml(xrd) } });
    expect(last(trace).composite.status).toMatchObject({ load: 1, peers: [expect.any(String)] });
  });

  test("an operator's object reaches its spec and has the conditions awaited, also inside an Object", async () => {
    const manifest = { apiVersion: "db.example.org/v1", kind: "Cluster", spec: { instances: 3 } };
    const wrapped = {
      apiVersion: "kubernetes.m.crossplane.io/v1alpha1",
      kind: "Object",
      spec: { forProvider: { manifest } },
    };
    const reads = `{{ range list (getComposedResource . "plain") (getComposedResource . "wrapped").status.atProvider.manifest }}
      {{ if . }}# {{ .status.readyInstances }} {{ (getResourceCondition "Archived" .).Status }}{{ end }}{{ end }}`;
    const trace = await played(resource("plain", manifest) + resource("wrapped", wrapped) + reads);
    for (const { status } of [last(trace).composed.plain, atProvider(trace, "wrapped").manifest]) {
      expect(status.readyInstances).toBe(3);
      expect(conditionOf({ status }, "Archived").status).toBe("True");
    }
  });

  test("another package's XR reports on each thing that its spec lists", async () => {
    const spec = { accounts: [{ name: "dev" }, { name: "prod" }], units: [{ path: "Work" }] };
    const reads = `{{ with (getComposedResource . "org").status }}
      # {{ range .accounts }}{{ .name }}{{ .ready }}{{ end }}{{ range $path, $id := .units }}{{ end }}{{ end }}`;
    const trace = await played(
      resource("org", { apiVersion: "org.example.org/v1", kind: "Organization", spec }) + reads,
    );
    expect(last(trace).composed.org.status).toMatchObject({
      accounts: ["dev", "prod"].map((name) => ({ name, ready: true })),
      units: { Work: expect.any(String) },
    });
  });

  test("values stay the same when other resources, other reads and the timing change", async () => {
    const text = VPC + reading("arn", "cidrBlock", "createdAt");
    const gate = managed("gate", "EIP", {});
    const later = `${gate}{{ if (getComposedResource . "gate").status }}\n${text}{{ end }}${reading("dnsName")}`;
    expect(atProvider(await played(later), "vpc")).toMatchObject(atProvider(await played(text), "vpc"));
  });

  test("a CRD types the fields, and rules out those that it lacks", async () => {
    const object = (properties) => ({ type: "object", properties });
    const open = { type: "object", "x-kubernetes-preserve-unknown-fields": true };
    const fields = {
      port: { type: "string" },
      weight: { type: "integer" },
      mode: { type: "string", enum: ["Failed", "Fine"] },
    };
    const status = object({ conditions: { type: "array", items: open }, atProvider: object(fields) });
    const version = {
      name: "v1",
      served: true,
      storage: true,
      subresources: { status: {} },
      schema: { openAPIV3Schema: object({ spec: open, status }) },
    };
    const crd = {
      apiVersion: "apiextensions.k8s.io/v1",
      kind: "CustomResourceDefinition",
      metadata: { name: "vpcs.ec2.aws.upbound.io" },
      spec: {
        group: "ec2.aws.upbound.io",
        names: { kind: "VPC", plural: "vpcs" },
        scope: "Namespaced",
        versions: [version],
      },
    };
    const trace = await played(VPC + reading("port", "weight", "mode", "misspelt"), { objects: [crd] });
    expect(atProvider(trace, "vpc")).toEqual({ port: "443", weight: 1, mode: "Fine" });
  });

  test("HCL gets the state that it tests for, and its connection details", async () => {
    const step = hclStep(`resource db {
      body = { apiVersion = "sql.example.org/v1", kind = "Instance", spec = { forProvider = {}, writeConnectionSecretToRef = { name = "db" } } }
    }
    resource app {
      condition = try(req.resource.db.status.atProvider.state, "") == "RUNNABLE"
      body = { apiVersion = "v1", kind = "Secret", data = { password = req.connection.db.password } }
    }`);
    const trace = await played([step, AUTO_READY]);
    expect(outcomeOf(trace)).toMatchObject({ status: "ready", resources: 2 });
    expect(atob(last(trace).composed.app.data.password)).toMatch(/^invented-/);
    expect(trace.providers.invented[0].connectionDetails).toEqual(["password"]);
  });

  test("a readiness check of patch-and-transform is met", async () => {
    const readinessChecks = [{ type: "MatchString", fieldPath: "status.atProvider.state", matchString: "ACTIVE" }];
    const base = { apiVersion: "sql.example.org/v1", kind: "Instance", spec: { forProvider: {} } };
    expect(outcomeOf(await played([patchStep([{ name: "db", base, readinessChecks }])])).status).toBe("ready");
  });

  test("a ProviderConfig gets no Ready condition, as in a cluster", async () => {
    const trace = await played(resource("config", { apiVersion: "helm.crossplane.io/v1", kind: "ProviderConfig" }));
    expect([outcomeOf(trace).status, rounds(trace)]).toEqual(["not-ready", []]);
  });

  test("an observed resource that is up keeps its status", async () => {
    const status = {
      atProvider: { id: "vpc-real" },
      conditions: [{ type: "Ready", status: "True", reason: "Available" }],
    };
    const metadata = { name: "main", annotations: { "crossplane.io/composition-resource-name": "vpc" } };
    const vpc = {
      apiVersion: "ec2.aws.upbound.io/v1",
      kind: "VPC",
      metadata,
      spec: { forProvider: { region: "eu-west-1" } },
      status,
    };
    const trace = await played(VPC + reading("arn"), { files: { "observed-resources.yaml": printYaml(vpc) } });
    expect([last(trace).composed.vpc.status, trace.providers.invented]).toEqual([status, []]);
  });
});

describe("over time", () => {
  const SIZED = managed("vpc", "VPC", { size: "SIZE" }).replace("SIZE", "{{ .observed.composite.resource.spec.size }}");

  test("the status follows the spec, and invented values stay", async () => {
    const before = atProvider(await played(SIZED + reading("arn")), "vpc");
    const trace = await played(SIZED + reading("arn"), { settings: { timeline: [resize("30s")] } });
    expect([before.size, atProvider(trace, "vpc")]).toEqual(["small", { ...before, size: "large" }]);
    expect(rounds(trace)).toEqual(["5 vpc ready", "35 vpc updated"]);
  });

  test("a deletion takes a few seconds, and finishes", async () => {
    const timeline = [{ at: "30s", delete: { resource: "vpc" } }];
    expect(rounds(await played(VPC, { settings: { timeline } }))).toEqual([
      "5 vpc ready",
      "35 vpc deleted",
      "40 vpc ready",
    ]);
  });

  test("with realtime off the run waits for the XR to notice", async () => {
    const trace = await played(VPC + subnet({ vpcIdRef: { name: "main" } }), {
      settings: { controller: { realtime: false } },
    });
    expect(outcomeOf(trace).status).toBe("ready");
  });

  test("nested XRs play too", async () => {
    const files = new Map(readFolder("examples/gallery/78-nested-xrs")).set("scenario.yaml", "providers: auto");
    const trace = await traceOf(files);
    expect(outcomeOf(trace)).toMatchObject({ status: "ready", resources: 2 });
    expect(trace.reconciles.findLast(({ xr }) => xr === "default/books").composite.status.databaseHost).toMatch(
      /example\.com$/,
    );
  });
});

describe("a provider event wins", () => {
  const CHAIN = VPC + subnet({ vpcIdRef: { name: "main" } });
  const told = (text, ...events) =>
    played(text, {
      settings: { timeline: events.map(([at, provider]) => ({ at, provider: { resource: "vpc", ...provider } })) },
    });

  test.each([
    ["holds a resource back", [["0s", { ready: false }]], [undefined, undefined]],
    ["says when it comes up", [["60s", { ready: true }]], [60, 65]],
    [
      "holds it and lets it go",
      [
        ["1s", { ready: false }],
        ["30s", { ready: true }],
      ],
      [30, 35],
    ],
    [
      "fails it",
      [["0s", { status: { conditions: [{ type: "Synced", status: "False", reason: "Denied" }] } }]],
      [undefined, undefined],
    ],
    ["only sets a value", [["60s", { status: { atProvider: { id: "vpc-real" } } }]], [5, 10]],
  ])("it %s", async (_, events, times) => {
    const trace = await told(CHAIN, ...events);
    expect([readyAt(trace, "vpc"), readyAt(trace, "subnet")]).toEqual(times);
  });

  test("a failure outlasts a change of the spec", async () => {
    const text = managed("vpc", "VPC", { size: "SIZE" }).replace(
      "SIZE",
      "{{ .observed.composite.resource.spec.size }}",
    );
    const timeline = [{ at: "20s", provider: { resource: "vpc", ready: false } }, resize("30s")];
    const trace = await played(text, { settings: { timeline } });
    expect([readyAt(trace, "vpc"), outcomeOf(trace).status, atProvider(trace, "vpc").size]).toEqual([
      5,
      "not-ready",
      "large",
    ]);
  });

  test("its value is not invented, also when it comes before the resource", async () => {
    const trace = await told(VPC + reading("arn"), ["0s", { status: { atProvider: { id: "vpc-real" } } }]);
    expect(atProvider(trace, "vpc").id).toBe("vpc-real");
    expect(trace.providers.invented[0].fields.map(({ path }) => path.at(-1))).toEqual([
      "arn",
      "crossplane.io/external-name",
    ]);
  });

  test("one for a resource that never exists says so", async () => {
    const { timeline } = await told(VPC, ["1s", { resource: "vcp", ready: false }]);
    expect(timeline[0].skipped).toContain('named "vcp". Composed resources: vpc');
  });
});

test("a Composition that grows with every round is cut short", async () => {
  const grows = `{{ $n := 1 }}{{ range .observed.resources }}{{ if .resource.status }}{{ $n = add1 $n }}{{ end }}{{ end }}
{{ range until (int $n) }}\n${managed("NAME", "VPC", {}).replace("NAME", "r{{ . }}")}{{ end }}`;
  const limit = vi.spyOn(LIMITS, "providerRounds", "get").mockReturnValue(4);
  const trace = await played([templateStep(grows)]);
  limit.mockRestore();
  expect(trace.cutShort.limit).toContain("4 rounds of automatic providers");
});
