import { expect, test } from "vitest";
import { applyEdits } from "../../src/kube/text.ts";
import { parseYaml } from "../../src/kube/yaml/read.ts";
import { functionYaml } from "../pipelines.ts";
import { traceOf } from "../scenarios.ts";

const OLD = `apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: app # its name
spec:
  environment: # from before pipelines
    environmentConfigs: [{ref: {name: shared}}]
  patchSets:
  - name: common
    patches:
    - &region
      fromFieldPath: spec.region
      toFieldPath: spec.forProvider.region

  # What is composed.
  resources:
  - base: # has no name
      apiVersion: storage.example.org/v1
      kind: Bucket
      spec:
        forProvider:
          policy: |
            allow
    patches:
    - *region
    - {type: PatchSet, patchSetName: common}
    - type: FromEnvironmentFieldPath
      fromFieldPath: tier
      toFieldPath: spec.forProvider.tier
      transforms:
      - type: string
        string: {fmt: "%s-tier"} # implied type
    - fromFieldPath: spec.tags
      toFieldPath: spec.forProvider.tags
      policy:
        mergeOptions:
          keepMapValues: true
  compositeTypeRef:
    apiVersion: example.org/v1
    kind: App
`;
const XR = "apiVersion: example.org/v1\nkind: App\nmetadata: {name: demo}\nspec: {region: north, tags: {a: b}}\n";
const CONFIG =
  "apiVersion: apiextensions.crossplane.io/v1beta1\nkind: EnvironmentConfig\nmetadata: {name: shared}\ndata: {tier: gold}\n";
const FUNCTIONS = functionYaml("function-auto-ready", "example.org/function-auto-ready");

async function rewritten(composition) {
  const files = { "xr.yaml": XR, "config.yaml": CONFIG, "composition.yaml": composition, "functions.yaml": FUNCTIONS };
  const before = await traceOf(files);
  const note = before.findings.find(({ code }) => code === "converted");
  const { edits } = note.fixes[0];
  const edited = ([path, text]) => [
    path,
    applyEdits(
      text,
      edits.filter(({ file }) => file === path),
    ),
  ];
  const after = new Map(Object.entries(files).map(edited));
  return { note, before, after: await traceOf(after), text: after.get("composition.yaml") };
}

const specOf = ({ reconciles }) => reconciles.at(-1).composed["resource-0"].spec;

test.each([
  ["blocks", OLD],
  ["CRLF, after another document", `\uFEFF${XR.replace("App", "Other")}---\n${OLD}`.replaceAll("\n", "\r\n")],
  ["no last line end", OLD.trimEnd()],
  ["JSON", JSON.stringify(parseYaml(OLD), null, 2)],
])("Resources mode in %s runs, and one fix makes it a pipeline that composes the same", async (_, composition) => {
  const { note, before, after, text } = await rewritten(composition);
  expect(note).toMatchObject({ severity: "info", file: "composition.yaml" });
  expect(specOf(before).forProvider).toEqual({
    policy: "allow\n",
    region: "north",
    tier: "gold-tier",
    tags: { a: "b" },
  });
  expect(specOf(after)).toEqual(specOf(before));
  expect(after.findings.map(({ code }) => code)).not.toContain("converted");
  const comments = (each) => each.match(/#.*|[&*]region/g)?.toSorted();
  expect(comments(text)).toEqual(comments(composition));
});

test("a failing patch is marked in the original file", async () => {
  const composition = OLD.replace("toFieldPath: spec.forProvider.tier", "toFieldPath: kind.tier");
  const { findings } = await traceOf({ "xr.yaml": XR, "config.yaml": CONFIG, "composition.yaml": composition });
  expect(findings[0]).toMatchObject({ severity: "error", file: "composition.yaml", line: 29 });
});
