import { expect, test } from "vitest";
import { exampleFiles } from "../../src/scenario/example-files.ts";
import { pipeline } from "../findings.ts";
import { traceOf } from "../scenarios.ts";
import { call, kclStep } from "./step.ts";

const manifest = (name, version, rest = "") => `[package]\nname = "${name}"\nversion = "${version}"\n${rest}`;
const usesShapes =
  'import shapes\nitems = [{apiVersion = "example.org/v1", kind = shapes.kind, metadata.name = "a"}]\n';
const kindOf = async (spec, files) => Object.values((await call(spec, { files })).resources)[0].resource.kind;
const shapes = (version) => ({ "lib/kcl.mod": manifest("shapes", version), "lib/main.k": 'kind = "Local"' });
const network = (version) => ({
  "kcl/kcl.mod": manifest("network", version, '[dependencies]\nshapes = { path = "../lib" }'),
  "kcl/main.k": usesShapes,
  "kcl/main_test.k": "assert False",
  ...shapes("0.0.1"),
});

test.each([
  ['shapes = "1.2.0"', {}, "Square"],
  ['shapes = { oci = "oci://ghcr.io/example/shapes", tag = "1.10.0" }', {}, "Circle"],
  ['shapes = { git = "https://example.org/shapes.git" }', {}, "Circle"],
  ['shapes = "1.2.0"', shapes("1.2.0"), "Local"],
  ['shapes = "1.2.0"', shapes("2.0.0"), "Square"],
  ['shapes = "1.2.0"\nunused = "1.0"', {}, "Square"],
])("the dependency %s, beside %j, is the right one", async (dependencies, files, kind) => {
  expect(await kindOf({ source: usesShapes, dependencies }, files)).toBe(kind);
});

test.each([
  ["oci://ghcr.io/example/network?tag=0.3.0", {}, "Square"],
  ["oci://ghcr.io/example/network:0.3.0", network("0.4.0"), "Square"],
  ["oci://ghcr.io/example/network:0.4.0", network("0.4.0"), "Local"],
  ["github.com/example/repository/kcl", network("0.4.0"), "Local"],
  ["./kcl/main.k", network("0.4.0"), "Local"],
  ["/src/kcl", network("0.4.0"), "Local"],
])("the source %s is found", async (source, files, kind) => {
  expect(await kindOf(source, files)).toBe(kind);
});

test("another version of a module stands in, with a warning", async () => {
  const { notes } = await call("oci://ghcr.io/example/network?tag=9.0.0", { files: network("0.4.0") });
  expect(notes.ignored[0].message).toMatch(/^Version 9.0.0 of network .* is version 0.4.0/);
});

test("a profile's entries and a package of the module are compiled, and an error is in its own file", async () => {
  const files = {
    "m/kcl.mod": manifest("m", "1.0.0", '[profile]\nentries = ["app/first.k"]'),
    "m/broken.k": "= =",
    "m/app/first.k": "import parts\nitems = [parts.make({})]",
    "m/parts/make.k": "\uFEFFmake = lambda x {\r\n    x.a.b\r\n}\r\n",
  };
  const { notes } = await call("./m", { files });
  expect(notes.errors).toMatchObject([
    { message: "invalid value 'UndefinedType' to load attribute 'b'", range: { file: "m/parts/make.k", line: 2 } },
  ]);
});

test.each([
  [{ source: "import k8s.api\na = api.b", dependencies: 'k8s = "1.31"' }, {}, "kcl mod init && kcl mod add k8s:1.31)"],
  ["oci://ghcr.io/example/other?tag=1.0;rm", {}, "kcl mod add oci://ghcr.io/example/other --tag '1.0;rm')"],
  ["./m", { "m/kcl.mod": '[dependencies]\nk8s = "1.31"', "m/a.k": "import k8s" }, "(cd ./m && kcl mod update)"],
  ["./absent.k", {}, "the KCL source ./absent.k is not among these files"],
  [{ source: "a = 1", dependencies: "k8s = " }, {}, "Invalid TOML"],
])("what is missing for %j is an error that says how to get it", async (spec, files, message) => {
  await expect(call(spec, { files })).rejects.toThrow(message);
});

test.each([
  ["an embedded function", { step: "kcl", functionRef: { name: "acme-platformkcl" } }],
  ["an OCI source", kclStep("oci://ghcr.io/example/network?tag=0.4.0")],
])("the files of an example with %s run by themselves", async (_, step) => {
  const project =
    "apiVersion: meta.dev.upbound.io/v2alpha1\nkind: Project\nmetadata: {name: p}\nspec: {repository: xpkg.example.org/acme/platform}\n";
  const code = Object.entries(network("0.4.0")).map(([path, text]) => [`functions/${path}`, text]);
  const files = pipeline([step], { files: { "upbound.yaml": project, "other.k": "", ...Object.fromEntries(code) } });
  const own = exampleFiles(new Map(Object.entries(files)));
  const [{ steps }] = (await traceOf(own)).reconciles;
  expect(steps[0].passes[0].response.desired.resources.a.resource.kind).toBe("Local");
  expect(own.has("other.k")).toBe(false);
});
