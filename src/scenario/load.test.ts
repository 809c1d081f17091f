import { describe, expect, it } from "vitest";
import { BASIC, composed, composition, filesOf, object, xrd } from "../../test/scenario-samples.ts";
import { filesRead } from "./files-read.ts";
import { loadScenario } from "./load.ts";
import { loadRender } from "./load-render.ts";

function load(files, overrides) {
  const { scenario, problem } = loadScenario(filesOf(files), overrides);
  expect(problem).toBeUndefined();
  return scenario;
}

function refusal(files, overrides) {
  const { range, message } = loadScenario(filesOf(files), overrides).problem;
  return `${range?.file}:${range?.line}: ${message}`;
}

const names = (documents) => documents.map((document) => document.object.metadata.name);
const config = (name) => object("ConfigMap", name, "", "v1");
const fn = (name, image = name) =>
  object("Function", name, `spec: {package: example.org/${image}}\n`, "pkg.crossplane.io/v1");
const MODULE = { "app/cue.mod/module.cue": 'module: "example.org/app@v1"\n', "app/app.cue": "package app\n" };

describe("roles", () => {
  it("sorts one file that holds everything", () => {
    const all = [xrd(), composition(), fn("f"), object("App", "demo"), composed("b"), config("c")].join("---\n");
    for (const file of ["all.yml", "xr.yaml", "composition.yaml"]) {
      const { xrs, compositions, xrds, functions, observed, required } = load({ [file]: all });
      expect([xrs, compositions, xrds, functions, observed, required].flatMap(names)).toEqual([
        "demo",
        "app",
        "app",
        "f",
        "b",
        "c",
      ]);
    }
  });

  it("puts use before names, and names before content", () => {
    const files = { ...BASIC, "other.yaml": object("App", "other"), "examples/a b.yaml": object("App", "used") };
    expect(names(load(files).xrs)).toEqual(["demo"]);
    const scenario = load({ ...files, "scenario.yaml": "use: {xr: ./examples/a b.yaml}" });
    expect([names(scenario.xrs), scenario.required]).toEqual([["used"], []]);
  });

  it("adds nothing to a filled role, and says so", () => {
    const scenario = load({ ...BASIC, "required-resources.yaml": config("a"), "more.yaml": config("b") });
    expect(names(scenario.required)).toEqual(["a"]);
    expect(scenario.roles.filter((role) => role.surprising)).toMatchObject([{ object: "ConfigMap b", role: "none" }]);
  });

  it("takes the Compositions of the kinds that the pipeline names, but no rival", () => {
    const others = { "db.yaml": composition("Db", "db"), "rival.yaml": composition("App", "rival") };
    const files = { ...BASIC, ...others, "queue.yaml": composition("Queue", "queue") };
    const composes = composition("App", "app", "      input: {kind: Db}\n");
    expect(names(load({ ...files, "composition.yaml": composes }).compositions)).toEqual(["app", "db"]);
  });

  it("never sorts expected output, dot-names, modules, templates or objects in subfolders", () => {
    const step = "      input: {source: FileSystem, fileSystem: {dirPath: /opt/t.yaml}}\n";
    const stray = ["expected/a.yaml", "expected.yaml", ".a.yaml", "app/a.yaml", "t.yaml"].map((path) => [
      path,
      object("App", "x"),
    ]);
    const files = {
      "a.yaml": object("App", "demo"),
      "c.yaml": composition("App", "app", step),
      "sub/c.yaml": config("c"),
    };
    const scenario = load({ ...files, ...MODULE, ...Object.fromEntries(stray), "broken.yaml": "a: [" });
    expect([names(scenario.xrs), scenario.required]).toEqual([["demo"], []]);
    expect(scenario.roles.find(({ range }) => range.file === "broken.yaml").why).toMatch(/cannot be read/);
  });

  it.each([
    ["xr", { "composition.yaml": composition(), "a.yaml": object("App", "a"), "b.yaml": object("App", "b") }],
    [
      "composition",
      { "xr.yaml": BASIC["xr.yaml"], "a.yaml": composition("App", "a"), "b.yaml": composition("App", "b") },
    ],
  ])("asks for an example when two files could be the %s, unless they are equal or use says", (role, files) => {
    const rivals = role === "xr" ? files : { "demo.yaml": files["xr.yaml"], ...files, "xr.yaml": "" };
    expect(refusal(rivals)).toMatch(/there are 2 examples; choose one with --xr/);
    load({ ...files, "b.yaml": `# a copy\n${files["a.yaml"]}` });
    load({ ...files, "scenario.yaml": `use: {${role}: b.yaml}` });
  });

  it("takes no observed state when several files could be it, and says so", () => {
    const files = { ...BASIC, "a.yaml": composed("a"), "b.yaml": composed("b") };
    const { observed, roles } = load(files);
    expect([observed, roles.filter((role) => role.surprising).length]).toEqual([[], 2]);
    expect(names(load({ ...files, "scenario.yaml": "use: {observed: b.yaml}" }).observed)).toEqual(["b"]);
  });

  it("does not ask when the XR names its Composition", () => {
    const xr = object("App", "demo", "spec: {crossplane: {compositionRef: {name: b}}}\n");
    expect(
      names(load({ "xr.yaml": xr, "a.yaml": composition("App", "a"), "b.yaml": composition("App", "b") }).compositions),
    ).toEqual(["b"]);
  });

  it("reads a Crossplane project", () => {
    const scenario = load({
      "crossplane-project.yaml": object("Project", "p", "", "dev.crossplane.io/v1alpha1"),
      "apis/app/composition.yaml": composition().replace("function-auto-ready", "acme-pcompose-app"),
      "apis/app/definition.yaml": xrd(),
      "apis/db/composition.yaml": composition("Db", "db"),
      "examples/app/example.yaml": object("App", "demo"),
      "examples/functions.yaml": fn("other"),
      "functions/compose-app/01.yaml.gotmpl": "{{ . }}",
      "README.md": "",
    });
    expect([scenario.required, scenario.functions]).toEqual([[], []]);
    expect(filesRead(scenario)).toEqual([
      "apis/app/composition.yaml",
      "apis/app/definition.yaml",
      "examples/app/example.yaml",
      "functions/compose-app/01.yaml.gotmpl",
    ]);
  });

  it("unpacks Lists, with each item's own line", () => {
    const list = "apiVersion: v1\nkind: ConfigMapList\nitems:\n- metadata: {name: a}\n- metadata: {name: b}\n";
    const [, second] = load({ ...BASIC, "dump.yaml": list }).required;
    expect([second.object.kind, second.locate(["metadata"]).line]).toEqual(["ConfigMap", 5]);
  });
});

describe("claims", () => {
  const claim = object(
    "AppClaim",
    "web",
    "  labels: {team: a, app.kubernetes.io/name: x}\nspec: {size: 1, writeConnectionSecretToRef: {name: s}}\n",
  );
  const files = { ...BASIC, "xr.yaml": claim, "xrd.yaml": xrd() };

  it("become their XR", () => {
    expect(load(files).xrs[0].object).toEqual({
      apiVersion: "example.org/v1",
      kind: "App",
      metadata: {
        name: expect.stringMatching(/^web-[a-z0-9]{5}$/),
        labels: { team: "a", "crossplane.io/claim-name": "web", "crossplane.io/claim-namespace": "default" },
      },
      spec: {
        size: 1,
        claimRef: { apiVersion: "example.org/v1", kind: "AppClaim", name: "web", namespace: "default" },
      },
    });
  });
});

describe("code without a Composition", () => {
  it("runs the module that no other imports", () => {
    const base = { "base/cue.mod/module.cue": 'module: "example.org/base@v0"\n' };
    const app = {
      "app/cue.mod/module.cue": 'module: "example.org/app@v1"\ndeps: "example.org/base@v0": v: "v0.1.0"\n',
    };
    const scenario = load({
      "xr.yaml": BASIC["xr.yaml"],
      ...MODULE,
      ...base,
      ...app,
      "functions.yaml": fn("cue", "function-cuefn:v1"),
    });
    expect(scenario.compositions[0].object.spec.pipeline).toMatchObject([
      { functionRef: { name: "cue" }, input: { module: "example.org/app@v1.0.0" } },
    ]);
    expect(filesRead(scenario)).toEqual([
      "app/app.cue",
      "app/cue.mod/module.cue",
      "base/cue.mod/module.cue",
      "functions.yaml",
      "xr.yaml",
    ]);
    expect(refusal({ "xr.yaml": BASIC["xr.yaml"], ...MODULE, ...base })).toMatch(
      /several CUE modules could run \(app, base\)/,
    );
  });

  it("joins HCL files, and finds their lines again", () => {
    const scenario = load({ "demo.yaml": BASIC["xr.yaml"], "a.hcl": "one\r\ntwo", "b.hcl": "three\n" });
    const [implied] = scenario.compositions;
    expect(implied.object.spec.pipeline[0].input.hcl).toBe("-- a.hcl --\none\ntwo\n-- b.hcl --\nthree\n");
    expect(implied.locateInString(["spec", "pipeline", 0, "input", "hcl"], 5, 2)).toEqual({
      file: "b.hcl",
      line: 1,
      column: 2,
    });
    expect(filesRead(scenario)).toEqual(["a.hcl", "b.hcl", "demo.yaml"]);
  });
});

describe("refusals", () => {
  it.each([
    [{ "composition.yaml": composition() }, /^composition.yaml:6: the scenario has no XR: put an object of kind App/],
    [{ "xr.yaml": BASIC["xr.yaml"] }, /^xr.yaml:2: the scenario has no Composition for App demo/],
    [{}, /no XR/],
    [{ ...BASIC, "xr.yaml": `\`\`\`yaml\n${BASIC["xr.yaml"]}\`\`\`\n` }, /^xr.yaml:1: this is a Markdown code fence/],
    [{ ...BASIC, "xr.yaml": BASIC["xr.yaml"].replace(": ", ":\u00a0") }, /^xr.yaml:1: this line has a no-break/],
    [{ ...BASIC, "xr.yaml": BASIC["xr.yaml"].replace("  ", "\u00a0\u00a0") }, /^xr.yaml:4: this line has a no-break/],
    [
      { ...BASIC, "required-resources.yaml": config("") },
      /^required-resources.yaml:4: this ConfigMap needs a metadata.name/,
    ],
    [{ "xr.yaml": BASIC["xr.yaml"], "apis/c.yaml": `${composition()}x: [` }, /^apis\/c.yaml:11: .* never closed/],
    [{ ...BASIC, "xr.yaml": "kind: App\n" }, /^xr.yaml:1: this object has no apiVersion/],
    [
      { ...BASIC, "xr.yaml": object("Other", "x") },
      /^xr.yaml:2: composition's compositeTypeRef.kind \(App\) does not match XR's kind \(Other\)$/,
    ],
    [
      { ...BASIC, "xr.yaml": `${object("App", "a")}---\n${object("App", "a", "spec: {}")}` },
      /^xr.yaml:6: App a is also written, differently, at xr.yaml:1/,
    ],
    [{ ...BASIC, "composition.yaml": config("c") }, /^composition.yaml:2: not a composition: ConfigMap\/c$/],
    [
      { ...BASIC, "composition.yaml": composition("App", "{{ .Values.name }}") },
      /^composition.yaml:4: this is a Helm template.*helm template/,
    ],
    [{ ...BASIC, "xr.yaml": object("App", "a-{{ .Release.Name }}") }, /^xr.yaml:4: this is a Helm template/],
    [
      { ...BASIC, "composition.yaml": composition("App", "app", "    - {step: one, functionRef: {name: f}}\n") },
      /^composition.yaml:11: .*two steps are named "one"/,
    ],
  ])("%#", (files, message) => expect(refusal(files)).toMatch(message));

  it("defaults an omitted mode only where Crossplane does", () => {
    const files = { ...BASIC, "composition.yaml": composition().replace("  mode: Pipeline\n", "") };
    load(files);
    expect(refusal(files, { world: "render" })).toMatch(
      'render only supports Composition Function pipelines: Composition "app" must use spec.mode: Pipeline',
    );
    expect(refusal(files, { crossplane: "v1.20" })).toMatch("must use spec.mode: Pipeline");
  });

  it("lets a cluster convert between served versions", () => {
    const files = { ...BASIC, "xr.yaml": object("App", "a", "", "example.org/v2"), "xrd.yaml": xrd() };
    load(files);
    expect(refusal(files, { world: "render" })).toMatch("does not match XR's apiVersion (example.org/v2)");
  });

  it("holds the limits on files and bytes", () => {
    const many = (count) => Object.fromEntries(Array.from({ length: count - 2 }, (_, i) => [`f${i}`, ""]));
    load({ ...BASIC, ...many(2000) });
    expect(refusal({ ...BASIC, ...many(2001) })).toMatch("limit of 2,000 files");
    const room = 16 * 1024 * 1024 - Object.values(BASIC).join("").length;
    load({ ...BASIC, big: "a".repeat(room) });
    expect(refusal({ ...BASIC, big: `é${"a".repeat(room - 1)}` })).toMatch("limit of 16 MB");
  });
});

it("drops another server's bookkeeping for a cluster, and keeps it for render", () => {
  const noise =
    "  resourceVersion: '7'\n  managedFields: [{}]\n  annotations: {kubectl.kubernetes.io/last-applied-configuration: '{}'}\n";
  const files = { ...BASIC, "xr.yaml": object("App", "demo", noise) };
  expect(load(files).xrs[0].object.metadata).toEqual({ name: "demo" });
  expect(load(files, { world: "render" }).xrs[0].object.metadata.resourceVersion).toBe("7");
});

it("keeps the identity of unchanged objects across an edit, and moves their lines", () => {
  const withFirst = (first) =>
    load({ ...BASIC, "required-resources.yaml": [first, config("b")].join("---\n") }).required[1];
  const [before, after] = [withFirst(config("a")), withFirst(`${config("a")}data: {}\n`)];
  expect(after.object).toBe(before.object);
  expect([before.locate([]).line, after.locate([]).line]).toEqual([6, 7]);
});

it("reads render's arguments as render does", () => {
  const list = "apiVersion: v1\nkind: List\nitems: []\n";
  const files = filesOf({ x: `${object("App", "a")}---\n${object("App", "b")}`, c: composition(), l: list });
  const { scenario } = loadRender({ files, xr: "x", composition: "c", required: ["l"] });
  expect([names(scenario.xrs), scenario.required[0].object.kind]).toEqual([["a"], "List"]);
  expect(loadRender({ files, xr: "x", composition: "c", functions: ["x"] }).problem.message).toBe(
    "not a function: App/a",
  );
});

it("ends a block string without a newline where render does", () => {
  const text = object("App", "a", "spec:\n  note: |\n    last");
  const { xrs, required } = loadRender({
    files: filesOf({ x: text, c: composition() }),
    xr: "x",
    composition: "c",
    required: ["x"],
  }).scenario;
  expect([xrs[0].object.spec.note, required[0].object.spec.note]).toEqual(["last", "last\n"]);
});
