import { describe, expect, test } from "vitest";
import { printYaml } from "../src/kube/print-yaml.ts";
import { hasChanges } from "../src/review/review.ts";
import { pairings, reviewExample, reviewUnder } from "../src/run/review.ts";
import { AUTO_READY, composes } from "./findings.ts";
import { languages } from "./languages.ts";
import { scenarioWith, templateStep, XR } from "./pipelines.ts";
import { readFolder } from "./scenarios.ts";

const host = { languages };
const asFiles = (files) => (files instanceof Map ? files : new Map(Object.entries(files)));

function app(template, files = {}) {
  const base = scenarioWith([templateStep(template), AUTO_READY], files);
  return { ...base, "composition.yaml": printYaml(JSON.parse(base["composition.yaml"])) };
}

async function review(old, now) {
  const [baseline, files] = [asFiles(old), asFiles(now)];
  const [pairing] = pairings(baseline, files, true);
  return reviewExample(baseline, files, pairing, {}, host);
}

const keys = (subjects) => subjects.map(({ resource }) => resource);
const fields = ({ changed }) => changed.map(({ resource, path, before, after }) => [resource, path, before, after]);
const lineOf = (files, { file, line }) => files[file].split("\n")[line - 1];

const managed = (name, parameters = "region: eu") => composes(name, `spec:\n  forProvider:\n    ${parameters}`);
const onceObserved = (name, text) =>
  `{{ if index (.observed.resources | default dict) "${name}" }}\n${text}{{ end }}\n`;

const xrd = (spec, rest = {}) =>
  printYaml({
    apiVersion: "apiextensions.crossplane.io/v2",
    kind: "CompositeResourceDefinition",
    metadata: { name: "apps.example.org" },
    spec: {
      group: "example.org",
      names: { kind: "App", plural: "apps" },
      versions: [
        {
          name: "v1",
          served: true,
          referenceable: true,
          schema: { openAPIV3Schema: { type: "object", properties: { spec: { type: "object", properties: spec } } } },
        },
      ],
      ...rest,
    },
  });

describe("an edit of a Composition", () => {
  test("gives each changed field its values and its line, and no bookkeeping or invented status", async () => {
    const now = app(managed("vpc", "cidr: 10.1.0.0/16\n    tier: gold"));
    const found = await review(app(managed("vpc", "cidr: 10.0.0.0/16\n    old: true")), now);
    expect(fields(found).sort()).toEqual([
      ["vpc", "spec.forProvider.cidr", "10.0.0.0/16", "10.1.0.0/16"],
      ["vpc", "spec.forProvider.old", true, undefined],
      ["vpc", "spec.forProvider.tier", undefined, "gold"],
    ]);
    expect(lineOf(now, found.changed.find(({ path }) => path.endsWith("cidr")).range)).toContain("cidr:");
    expect(found).toMatchObject({ deleted: [], created: [], refused: [] });
  });

  test("that changes only a comment changes nothing", async () => {
    expect(hasChanges(await review(app(managed("vpc")), app(`# A note.\n${managed("vpc")}`)))).toBe(false);
  });

  test("reaches resources that exist only once others are there", async () => {
    const staged = (zone) => app(managed("vpc") + onceObserved("vpc", managed("subnet", `zone: ${zone}`)));
    expect(fields(await review(staged("a"), staged("b")))).toEqual([["subnet", "spec.forProvider.zone", "a", "b"]]);
  });

  test("tells a renamed key from a replacement", async () => {
    const found = await review(
      app(managed("logs") + managed("old", "size: 1")),
      app(managed("archive") + managed("new", "size: 2")),
    );
    expect(found.deleted.map(({ resource, renamedTo }) => [resource, renamedTo])).toEqual([
      ["logs", "archive"],
      ["old", undefined],
    ]);
    expect(keys(found.created)).toEqual(["archive", "new"]);
  });

  test("that gates an existing resource on a new one deletes it on the way", async () => {
    const found = await review(app(managed("db")), app(managed("key") + onceObserved("key", managed("db"))));
    expect(found.deleted).toMatchObject([{ resource: "db", comesBack: true }]);
    expect(keys(found.created)).toEqual(["key"]);
  });

  test("of an immutable field is refused, on its line", async () => {
    const job = (image) =>
      app(
        composes(
          "migrate",
          `spec:\n  template:\n    spec:\n      restartPolicy: Never\n      containers: [{name: a, image: ${image}}]`,
          "Job",
        ).replace("example.org/v1", "batch/v1"),
      );
    const now = job("v2");
    const found = await review(job("v1"), now);
    expect(found.refused).toMatchObject([{ resource: "migrate", message: expect.stringContaining("immutable") }]);
    expect(lineOf(now, found.refused[0].range)).toContain("template:");
    expect(found.changed).toEqual([]);
  });

  test("that drops a resource in use is refused, and Crossplane's note of the attempt is no change", async () => {
    const usage = composes(
      "guard",
      "spec:\n  reason: Keep it.\n  of: {apiVersion: example.org/v1, kind: Bucket, resourceRef: {name: kept}}",
      "Usage",
    ).replace("example.org/v1", "protection.crossplane.io/v1beta1");
    const found = await review(app(usage + composes("data", "  name: kept")), app(usage));
    expect(found).toMatchObject({ deleted: [], changed: [], refused: [{ resource: "data" }] });
  });

  test("does not reach an XR that stays on its revision, and says so", async () => {
    const manual = { "xr.yaml": XR.replace("size: small", "crossplane: {compositionUpdatePolicy: Manual}") };
    const found = await review(app(managed("old"), manual), app(managed("new"), manual));
    expect([hasChanges(found), found.caveat]).toEqual([false, expect.stringContaining("Manual")]);
  });

  test("that fails says so, and deletes nothing", async () => {
    const found = await review(app(managed("vpc")), app('{{ fail "no good" }}'));
    expect(found).toMatchObject({ deleted: [], failure: { message: expect.stringContaining("no good") } });
  });

  test("that cannot be read says where", async () => {
    const found = await review(app(managed("vpc")), { ...app(managed("vpc")), "xr.yaml": `${XR}a: [` });
    expect(found.failure.range.file).toBe("xr.yaml");
  });

  test("shows no secret, nor a copy of one", async () => {
    const withPassword = (password) =>
      app(
        composes("login", `stringData:\n  password: ${password}`, "Secret").replace("example.org/v1", "v1") +
          managed("db", `url: postgres://admin:${password}@db`),
      );
    const found = await review(withPassword("hunter2-old"), withPassword("hunter2-new"));
    expect(keys(found.changed)).toEqual(["db", "login"]);
    expect(JSON.stringify(found)).not.toMatch(new RegExp(`hunter2|${btoa("hunter2").slice(0, 8)}`));
  });
});

describe("an edit of what a Composition reads", () => {
  const sized = (files) => app(managed("disk", 'size: "{{ .observed.composite.resource.spec.size }}"'), files);
  const SIZE = { size: { type: "string" } };

  test("updates the XR that exists", async () => {
    const found = await review(sized(), sized({ "xr.yaml": XR.replace("small", "large") }));
    expect(fields(found)).toEqual([["disk", "spec.forProvider.size", "small", "large"]]);
  });

  test("replaces an XR that is renamed", async () => {
    expect(keys((await review(sized(), sized({ "xr.yaml": XR.replace("demo", "other") }))).deleted)).toEqual(["disk"]);
  });

  test("meets the XRD's transition rules", async () => {
    const fixed = {
      "xrd.yaml": xrd({ size: { ...SIZE.size, "x-kubernetes-validations": [{ rule: "self == oldSelf" }] } }),
    };
    const found = await review(sized(fixed), sized({ ...fixed, "xr.yaml": XR.replace("small", "large") }));
    expect(found).toMatchObject({ changed: [], refused: [{ range: { file: "xr.yaml" } }] });
  });

  test("gives an existing XR a new default, but not a changed one", async () => {
    const tiered = (tier) =>
      app(managed("disk", 'tier: "{{ .observed.composite.resource.spec.tier | default "none" }}"'), {
        "xrd.yaml": xrd({ ...SIZE, ...(tier && { tier: { type: "string", default: tier } }) }),
      });
    expect(fields(await review(tiered(), tiered("gold")))).toEqual([["disk", "spec.forProvider.tier", "none", "gold"]]);
    expect(hasChanges(await review(tiered("gold"), tiered("iron")))).toBe(false);
  });

  test("is refused if it changes an XRD's scope", async () => {
    const scoped = (scope) => sized({ "xrd.yaml": xrd(SIZE, { scope }) });
    const { refused } = await review(scoped("Namespaced"), scoped("Cluster"));
    expect(refused[0]).toMatchObject({ message: expect.stringContaining("spec.scope"), range: { file: "xrd.yaml" } });
  });

  test("follows an object that the timeline made", async () => {
    const old = readFolder("examples/gallery/01-missing-configmap");
    const now = new Map(old).set(
      "scenario.yaml",
      old.get("scenario.yaml").replace("shop.example.org", "shop.example.com"),
    );
    expect(JSON.stringify(fields(await review(old, now)))).toContain('"shop.example.org","shop.example.com"');
  });
});

describe("the same files under other settings", () => {
  const files = readFolder("examples/gallery/01-missing-configmap");

  test("wait for pending timers, so v2.3 creates the Ingress too, only later", async () => {
    const found = await reviewUnder(files, { crossplane: "v2.3" }, host);
    expect(found).toMatchObject({ created: [], deleted: [] });
    expect(found.contrasts.find(({ subject }) => subject === "ingress is created")).toMatchObject({
      before: expect.stringMatching(/^at (?:5|6)\ds$/),
      after: "at 30s",
    });
  });

  test("lack in the render world what only time brings", async () => {
    expect(keys((await reviewUnder(files, { world: "render" }, host)).created)).toEqual(["ingress"]);
  });
});
