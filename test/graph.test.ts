import { beforeAll, describe, expect, test } from "vitest";
import { orderLines } from "../src/cli/terminal/order-text.ts";
import { graphOf } from "../src/trace/graph/index.ts";
import { inventedIn, isInvented } from "../src/trace/graph/invented.ts";
import { orderOf, titleOf } from "../src/trace/graph/order.ts";
import { placeOf } from "../src/trace/graph/place.ts";
import { groupStanding, standingAt } from "../src/trace/graph/waiting.ts";
import type { Trace } from "../src/trace/trace.ts";
import { layOut } from "../src/ui/resources/layout.ts";
import { AUTO_READY, hclStep, object, requires, sequenceStep } from "./findings.ts";
import { patchStep, templateStep } from "./pipelines.ts";
import { managed, played, resource } from "./played.ts";
import { readFolder, traceOf } from "./scenarios.ts";

const named = (trace, name) => graphOf(trace).nodes.find((node) => node.name === name);
const order = (trace) => orderOf(graphOf(trace), graphOf(trace).nodes[0]);
const stages = (trace) => order(trace).groups.map((group) => `${group.stage} ${titleOf(group)}`);

const VPC = managed("vpc", "VPC", {}, { name: "main" });
const SUBNET = managed("subnet", "Subnet", {}, { name: "a" });
const base = (kind) => ({ apiVersion: "ec2.aws.upbound.io/v1", kind, spec: { forProvider: {} } });
const end = (kind, name) => ({ apiVersion: "ec2.aws.upbound.io/v1", kind, resourceRef: { name } });

describe("an edge leads to its line", () => {
  const usage = {
    apiVersion: "protection.crossplane.io/v1beta1",
    kind: "Usage",
    spec: { of: end("VPC", "main"), by: end("Subnet", "a") },
  };
  const up = { type: "ToCompositeFieldPath", fromFieldPath: "status.atProvider.id", toFieldPath: "status.vpc" };
  const down = { fromFieldPath: "status.vpc", toFieldPath: "spec.forProvider.vpcId" };
  const hcl = `resource vpc {\n body = ${JSON.stringify(base("VPC"))}\n}
resource subnet {
  body = { apiVersion = "ec2.aws.upbound.io/v1", kind = "Subnet", spec = { forProvider = { vpcId = req.resource.vpc.status.atProvider.id } } }
}`;

  test.each([
    ["reference", VPC + managed("subnet", "Subnet", { vpcIdRef: { name: "main" } }), "vpcIdRef"],
    [
      "reference",
      VPC +
        resource("subnet", { ...base("Subnet"), spec: { references: [{ dependsOn: { kind: "VPC", name: "main" } }] } }),
      "dependsOn",
    ],
    ["guard", `${VPC}{{ if (getComposedResource . "vpc").status }}\n${SUBNET}{{ end }}`, "{{ if"],
    ["value", [hclStep(hcl), AUTO_READY], "req.resource.vpc"],
    ["usage", VPC + SUBNET + resource("keep", usage), "protection.crossplane.io"],
    ["sequence", [templateStep(VPC + SUBNET), AUTO_READY, sequenceStep("vpc", "subnet")], "vpc"],
    [
      "patch",
      [
        patchStep([
          { name: "vpc", base: base("VPC"), patches: [up] },
          { name: "subnet", base: base("Subnet"), patches: [down] },
        ]),
      ],
      "fromFieldPath: status.vpc",
    ],
  ])("%s %#", async (type, code, text) => {
    const trace = await played(code);
    const { edges } = graphOf(trace);
    expect(edges.map((edge) => [edge.from.name, edge.to.name, edge.type])).toEqual([["vpc", "subnet", type]]);
    const { file, line } = placeOf(edges[0], new Map(Object.entries(trace.files)));
    expect(trace.files[file].split("\n")[line - 1]).toContain(text);
  });
});

describe("the gallery's network", () => {
  let trace: Trace;
  beforeAll(async () => {
    trace = await traceOf(readFolder("examples/gallery/36-play-to-ready"));
  });
  const lastAt = (seconds) => trace.reconciles.findLastIndex(({ at }) => at <= seconds);

  test("folds like resources, and is printed in the order in which it is drawn", () => {
    const drawn = stages(trace);
    expect(drawn).toEqual([
      "0 default/staging",
      "1 address",
      "1 vpc",
      "2 Subnet ×3",
      "3 nat",
      "3 db-subnets",
      "4 database",
      "5 app",
    ]);
    const printed = [...orderLines(trace, 200)].flatMap((line) => /^ +\d+s +(.+?) {2}/.exec(line)?.[1] ?? []);
    expect(printed).toEqual(drawn.slice(1).map((each) => each.slice(2)));
  });

  test.each([
    ["subnet-a", 0, "waits for vpc"],
    ["subnet-a", 5, "not ready"],
    ["nat", 5, "waits for subnet-a"],
    ["database", 10, "waits for db-subnets"],
    ["app", 15, "waits for database"],
    ["app", 25, "ready"],
  ])("%s at %is: %s", (name, seconds, text) => {
    expect(standingAt(trace, named(trace, name), lastAt(seconds)).text).toBe(text);
  });

  test("a value counts as invented once it is there, and a copy of the spec never", () => {
    const at = (seconds) => inventedIn(trace, trace.reconciles[lastAt(seconds)].composed.vpc);
    expect(at(0).fields).toEqual([]);
    expect(["cidrBlock", "region"].map((key) => isInvented(at(5), ["status", "atProvider", key]))).toEqual([
      true,
      false,
    ]);
  });
});

test("a guard that reads a resource without waiting for it makes no edge", async () => {
  const up = (name) => `(getComposedResource . "${name}").status`;
  const gated = `{{ if or ${up("vpc")} ${up("late")} }}\n${SUBNET}{{ end }}`;
  const late = managed("late", "NATGateway", { subnetIdRef: { name: "a" } });
  const { edges } = graphOf(await played(VPC + gated + late));
  expect(edges.map(({ from, to }) => `${from.name} ${to.name}`).sort()).toEqual(["subnet late", "vpc subnet"]);
});

test("a guard that asks a map of all that is ready waits for the one that it asks about", async () => {
  const map = `{{ $up := dict }}{{ range $name, $each := .observed.resources }}{{ if $each.resource.status }}{{ $_ := set $up $name true }}{{ end }}{{ end }}`;
  const text = `${VPC}${managed("address", "EIP", {})}${map}{{ if $up.vpc }}\n${SUBNET}{{ end }}`;
  expect(graphOf(await played(text)).edges.map(({ from, to }) => `${from.name} ${to.name}`)).toEqual(["vpc subnet"]);
});

test("a fold names the folds that its members wait for", async () => {
  const pair = (n) =>
    managed(`vpc-${n}`, "VPC", {}, { name: n }) + managed(`subnet-${n}`, "Subnet", { vpcIdRef: { name: n } });
  const trace = await played(pair("a") + pair("b"));
  const shown = order(trace);
  expect(groupStanding(shown, shown.groups[2], (node) => standingAt(trace, node, 0)).text).toBe("waits for VPC ×2");
});

test("a required object comes before its XR", async () => {
  const lookup = requires("settings", { apiVersion: "v1", kind: "ConfigMap", matchName: "cfg", namespace: "default" });
  const trace = await played(lookup + VPC, { objects: [object("ConfigMap", "cfg")] });
  expect(stages(trace)).toEqual(["-1 default/cfg", "0 default/demo", "1 vpc"]);
});

test("a nested XR comes before what it composes", async () => {
  const trace = await traceOf(readFolder("examples/gallery/78-nested-xrs"), { providers: "auto" });
  const [, nested, inner] = order(trace).groups;
  expect([nested.members[0].role, inner.members[0].parent]).toEqual(["xr", nested.members[0]]);
});

test("no two nodes overlap and each stage is a column, also with a cycle and many dead ends", async () => {
  const selects = { matchControllerRef: true };
  const leaves = Array.from({ length: 14 }, (_, i) => managed(`leaf-${i}`, `Leaf${i}`, { vpcIdSelector: selects }));
  const cycle = managed("a", "Queue", { topicSelector: selects }) + managed("b", "Topic", { queueSelector: selects });
  const shown = order(await played(VPC + leaves.join("") + cycle));
  const boxes = [...layOut(shown, new Set(), ({ id }) => 100 + id.length).boxes];
  expect(boxes).toHaveLength(18);
  for (const [one, a] of boxes) {
    for (const [other, b] of boxes.filter(([each]) => each !== one)) {
      const isLeft = a.x + a.width <= b.x;
      expect(isLeft || b.x + b.width <= a.x || a.y + a.height <= b.y || b.y + b.height <= a.y).toBe(true);
      if (one.stage < other.stage) expect(isLeft).toBe(true);
    }
  }
});
