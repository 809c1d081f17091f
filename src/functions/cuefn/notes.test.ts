import { describe, expect, test } from "vitest";
import { MODULE_FILE, stepOf } from "../../../test/cuefn/step.ts";

const MODULE = `out: {
  input: {spec: {replicas: *1 | int}, requiredResources: [string]: [...], observedResources: {}}
  let found = input.requiredResources
  requirements: size: {apiVersion: "v1", kind: "ConfigMap", matchName: "small"}
  resources: [string]: object: {apiVersion: "v1", kind: "Thing"}
  resources: {
    for i in [1, 2] {"copy-\\(i)": ready: "Ready"}
    if input.spec.replicas > 0 {
      base: {}
      for size in found.size {sized: {}}
    }
    if input.observedResources.base.status.id != _|_ {later: {}}
    if found["other-key"] != _|_ {other: {}}
  }
}`;
const SIZE = { requiredResources: { size: { items: [{ resource: { kind: "ConfigMap", data: { a: "b" } } }] } } };
const lines = (items) => Object.fromEntries(items.map(({ name, range }) => [name, range.line]));

describe("a render's notes", () => {
  test("say what was seeded, and what the module saw with its defaults", async () => {
    const { notes } = await stepOf(MODULE).call();
    expect(notes.seededEmpty).toEqual(["size"]);
    expect(notes.saw.value).toEqual({
      spec: { replicas: 1 },
      metadata: { name: "demo" },
      requiredResources: { size: [] },
      observedResources: {},
    });
  });

  test("share fetched objects with the request", async () => {
    const { notes, request } = await stepOf(`${MODULE}\n// A module of its own.`).call(SIZE);
    expect(notes.seededEmpty).toEqual([]);
    expect(notes.saw.value.requiredResources.size[0]).toBe(request.requiredResources.size.items[0].resource);
  });

  test("place resources, requirements and reads", async () => {
    const { notes } = await stepOf(MODULE).call(SIZE);
    expect(lines(notes.resources)).toEqual({ "copy-1": 8, "copy-2": 8, base: 10, sized: 11 });
    expect(lines(notes.requirements)).toEqual({ size: 5 });
    expect(lines(notes.reads)).toEqual({ size: 11, "other-key": 14 });
  });

  test("name the guard that held each resource back, and no guard that held", async () => {
    const { notes } = await stepOf(MODULE).call({
      observed: { "copy-3": { resource: {} }, foreign: { resource: {} } },
    });
    expect(notes.withheld).toMatchObject([
      { name: "sized", cause: "guard", waitsFor: [{ text: "found.size", range: { line: 11, column: 19 } }] },
      { name: "later", waitsFor: [{ resource: { name: "base", path: ["status", "id"] } }] },
      { name: "other" },
    ]);
  });
});

test.each([
  ["for x in input.requiredResources.a if input.metadata.name != _|_", ["input.requiredResources.a"]],
  ['for x in [1] if input.metadata.name == "other"', ['input.metadata.name == "other"']],
  ["for x in [1] if x > 1", ["x > 1"]],
])("of the guards `%s`, only the one that failed is named", async (guards, expected) => {
  const code = `out: {input: requiredResources: a: [...], resources: {${guards} {held: {}}}}`;
  const { notes } = await stepOf(code).call();
  expect(notes.withheld[0].waitsFor.map(({ text }) => text)).toEqual(expected);
});

describe("an error's place", () => {
  const KUBERNETES = {
    "app/cue.mod/module.cue": `${MODULE_FILE}deps: "cue.dev/x/k8s.io@v0": {v: "v0.7.0", default: true}`,
  };
  const deployment = (body) =>
    `import "cue.dev/x/k8s.io/api/apps/v1"\nout: input: {}\nout: resources: a: object: v1.#Deployment & {\n${body}\n}`;
  const placeOf = async (code, files = {}) => {
    const { range, unparsed } = (await stepOf(code, files).call()).notes.errors[0];
    return `${range.file}:${range.line}${unparsed ? " unparsed" : ""}`;
  };

  test.each([
    ["a syntax error", "out: {\n  input: [1\n  2 3]\n}", {}, "app/app.cue:4 unparsed"],
    ["a broken import line", 'import (\n"strings" "list"\n)', {}, "app/app.cue:3 unparsed"],
    ["an unknown name", "out: input: {}\nout: resources: nothing", {}, "app/app.cue:3 unparsed"],
    [
      "a broken module.cue",
      "",
      { "app/cue.mod/module.cue": `${MODULE_FILE}deps: {]` },
      "app/cue.mod/module.cue:3 unparsed",
    ],
    [
      "a syntax error in a sub-package",
      'import "example.org/app/sub"\nout: sub.x',
      { "app/sub/sub.cue": "package sub\n\nx: {]" },
      "app/sub/sub.cue:3 unparsed",
    ],
    ["no out", "x: 1", {}, "app/app.cue:1"],
    ["a bad selector", "out: input: {}\nout: requirements: a: {}", {}, "app/app.cue:3"],
    ["a missing spec field", "#Spec: {\n  size: int\n}\nout: input: spec: #Spec", {}, "app/app.cue:3"],
    ["a misspelt Kubernetes field", deployment("spec: replica: 1"), KUBERNETES, "app/app.cue:5 unparsed"],
    ["a missing Kubernetes field", deployment("\nspec: replicas: 1"), KUBERNETES, "app/app.cue:6"],
    [
      "a conflict with a definition",
      "#Status: name: int\nout: {input: {}, resources: {}}\nout: status: #Status & {\n  name: out.input.metadata.name\n}",
      {},
      "app/app.cue:5",
    ],
  ])("%s", async (_, code, files, expected) => {
    expect(await placeOf(code, files)).toBe(expected);
  });

  test("a value that the schema refuses is marked in the XR, then in the schema", async () => {
    const xr = "apiVersion: example.org/v1\nkind: App\nmetadata: {name: demo}\nspec:\n  ports:\n    - 1\n    - 99\n";
    const { notes } = await stepOf("out: input: spec: {\n  ports: [...<10]\n}", { "xr.yaml": xr }).call();
    expect(notes.errors).toMatchObject([
      { message: "out.input.spec.ports.1: invalid value 99 (out of bound <10)", range: { file: "xr.yaml", line: 7 } },
      { range: { file: "app/app.cue", line: 3 } },
    ]);
  });

  test("columns count UTF-16 units", async () => {
    const { notes } = await stepOf('x: ["é🚀", nothing]').call();
    expect(notes.errors[0].range).toEqual({ file: "app/app.cue", line: 2, column: 12 });
  });
});
