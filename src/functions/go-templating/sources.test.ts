import { describe, expect, test } from "vitest";
import { INPUT_LINE, stepOf } from "../../../test/steps/call.ts";
import { named } from "../../../test/steps/template.ts";

const call = async (input, options = {}, request = {}) =>
  (await stepOf("function-go-templating", input, options)).call(request);
const folder = (path) => `source: FileSystem\nfileSystem: {dirPath: ${path}}`;
const fromEnvironment = "source: Environment\nenvironment: {key: text}";
const environment = (values) => ({ context: { "apiextensions.crossplane.io/environment": values } });

test.each([
  ["ttl: 1m", {}, "source is required"],
  ["source: inline", {}, "invalid source: inline"],
  ["source: Inline\ninline: {templates: []}", {}, "inline.template or inline.templates should be provided"],
  ["source: FileSystem", {}, "fileSystem.dirPath should be provided"],
  [folder("./none/"), {}, "cannot read tmpl from the folder {./none/}: open none: no such file or directory"],
  ["source: Environment", {}, "environment.key should be provided"],
  [
    fromEnvironment,
    {},
    "cannot read tmpl from the environment: apiextensions.crossplane.io/environment key does not exist in context",
  ],
  [fromEnvironment, environment({}), "cannot read tmpl from the environment: key: text does not exist"],
  [fromEnvironment, environment({ text: 1 }), "cannot read tmpl from the environment: key: text value is not a string"],
])("%j is refused", async (input, request, cause) => {
  const { messages, notes } = await call(input, {}, request);
  expect(messages).toEqual([`invalid function input: ${cause}`]);
  expect(notes.errors[0].range.file).toBe("composition.yaml");
});

describe("a folder", () => {
  const files = {
    "config/t/a.tmpl": "# a",
    "config/t/a/z.tmpl": "# a/z",
    "config/t/.hidden/b.tmpl": "# hidden",
    "config/t/B.tmpl": "# B",
  };
  const walked = "# B\n---\n# a/z\n---\n# a\n---\n";

  test.each([
    ["its path", "config/t", {}],
    ["a suffix", "/opt/t", {}],
    ["a mount", "/templates", { "scenario.yaml": "mounts: {/templates: config/t}" }],
  ])("is found by %s and read as a walk reads it", async (_, path, more) => {
    expect((await call(folder(path), { files: { ...files, ...more } })).notes.rendered).toBe(walked);
  });

  test("is passed over when its own name starts with a dot", async () => {
    expect((await call(folder("config/t/.hidden"), { files })).notes.rendered).toBe("");
  });

  test("may be one file", async () => {
    expect((await call(folder("/x/B.tmpl"), { files })).notes.rendered).toBe("# B\n---\n");
  });

  test("may come from a flag, as may the options and the TTL", async () => {
    const flags = ["--default-source=/t", "--default-options", "missingkey=error", "--ttl=5m"];
    const { messages, meta } = await call("", { files: { "t/a.tmpl": "{{ .absent }}" }, flags });
    expect(messages[0]).toContain('map has no entry for key "absent"');
    expect(meta.ttl).toBe("300s");
  });

  test("is a project's embedded function", async () => {
    const step = await stepOf("acme-shopcompose", "", { files: { "functions/compose/a.gotmpl": named("b") } });
    expect(Object.keys((await step.call()).desired.resources)).toEqual(["b"]);
  });
});

describe("an error lands", () => {
  test("in the file that holds it", async () => {
    const files = { "t/1.tmpl": "# one\n# two\n", "t/2.tmpl": '\ufeff# one\r\n# {{ fail "no" }}\r\n' };
    const { messages, notes } = await call(folder("t"), { files });
    expect(messages[0]).toContain("manifests:6:5");
    expect(notes.errors[0].range).toEqual({ file: "t/2.tmpl", line: 2, column: 6, endLine: 2, endColumn: 15 });
  });

  test("on the opener, when its end is missing", async () => {
    const { notes } = await call(folder("t"), { files: { "t/1.tmpl": "# one\n{{ if 1 }}\n# three\n" } });
    expect(notes.errors).toMatchObject([{ range: { file: "t/1.tmpl", line: 2 }, unparsed: true }]);
  });

  test("in the right one of several templates", async () => {
    const input = "source: Inline\ninline:\n  templates:\n  - '# one'\n  - |\n    # two\n    {{ nope }}";
    expect((await call(input)).notes.errors[0].range.line).toBe(INPUT_LINE + 6);
  });

  test("in the EnvironmentConfig that holds the template", async () => {
    const text = "# one\n{{ nope }}\n";
    const config =
      "apiVersion: v1\nkind: EnvironmentConfig\nmetadata: {name: e}\ndata:\n  text: |\n    # one\n    {{ nope }}\n";
    const { notes } = await call(
      fromEnvironment,
      { files: { "required-resources.yaml": config } },
      environment({ text }),
    );
    expect(notes.errors[0].range).toMatchObject({ file: "required-resources.yaml", line: 7 });
  });
});
