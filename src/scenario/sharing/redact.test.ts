import { expect, it } from "vitest";
import { filesOf } from "../../../test/scenario-samples.ts";
import { redactSecrets, secretValues } from "./redact.ts";
import { stripRuntimeAnnotations } from "./runtime-annotations.ts";
import { secretMask } from "./secret-copies.ts";

const SECRET = "apiVersion: v1\nkind: Secret\nmetadata: {namespace: ns, name: db}\n";
const redact = (path, text) => redactSecrets(filesOf({ [path]: text })).files.get(path);

it("replaces values, keeps the rest of the text, and says which", () => {
  const text = (data, plain) =>
    `\uFEFF# mine\n${SECRET}data:\n  a: ${data} # why\n  none: ""\nstringData:\n  b: ${plain}\n`.replaceAll(
      "\n",
      "\r\n",
    );
  const { files, redacted } = redactSecrets(filesOf({ "s.yaml": text("aHVudGVyMg==", "|\n    two\n    lines") }));
  expect(files.get("s.yaml")).toBe(text("UkVEQUNURUQ=", "REDACTED"));
  expect(redacted).toEqual([
    { file: "s.yaml", line: 6, what: "Secret ns/db: data.a" },
    { file: "s.yaml", line: 9, what: "Secret ns/db: stringData.b" },
  ]);
  expect(redactSecrets(files).redacted).toEqual([]);
});

it.each([
  ["a List", "a.yaml", "kind: List\nitems:\n- {kind: Secret, stringData: {a: hunter2}}\n"],
  ["a typed list", "a.json", '{"kind": "SecretList", "items": [{"data": {"a": "hunter2"}}]}'],
  ["an anchor", "a.yaml", `x: &p hunter2\ny: &m {b: hunter2}\n${SECRET}stringData: {<<: *m, a: *p}\n`],
  ["a repeated key", "a.yaml", `${SECRET}stringData:\n  a: hunter2\n  a: other\n`],
  [
    "the last-applied annotation",
    "a.yaml",
    `kind: Secret\nmetadata:\n  annotations:\n    kubectl.kubernetes.io/last-applied-configuration: |\n      {"data":{"a":"hunter2"}}\n`,
  ],
  [
    "a timeline",
    "scenario.yaml",
    "timeline:\n- apply: {kind: Secret, stringData: {a: hunter2}}\n- provider: {connectionDetails: {a: hunter2}}\n",
  ],
  ["credentials without a kind", "credentials.yaml", "data: {a: hunter2}\n"],
  [
    "a file with a typo",
    "a.yaml",
    `${SECRET}stringData:\n  a: hunter2\n  b: |\n    hunter2\n  c hunter2\ndata: {d: hunter2, e: "hunter2"\n`,
  ],
  [
    "an inline template",
    "c.yaml",
    "template: |\n  kind: Secret\n  stringData:\n    {{ if .x }}\n    a: hunter2\n    {{ end }}\n",
  ],
  [
    "a recorded response",
    "recorded/f.json",
    '{"a": {"connectionDetails": {"p": "aHVudGVyMg=="}}, "url": "db://u:hunter2@host"}',
  ],
  [
    "an inspector's log",
    "inspector.jsonl",
    'noise\npod {"credentials":{"c":{"credentialData":{"data":{"a":"hunter2"}}}}}\n',
  ],
  ["a value that starts with @", "a.yaml", `${SECRET}stringData:\n  a: @hunter2\n`],
  ["credentials with a typo", "credentials.yaml", "data:\n  a: @hunter2\n"],
  ["an action", "t.tmpl", `${SECRET}data:\n  a: {{ index .x "k" | default "hunter2" | b64enc }}\n`],
  ["an action in flow style", "t.tmpl", `${SECRET}data: {a: {{ b64enc "hunter2" }}, b: aHVudGVyMg==}\n`],
  ["a quoted action", "t.tmpl", `${SECRET}stringData:\n  a: '{{ .x | default "hunter2" }}'\n`],
  ["the text beside an action", "t.tmpl", `${SECRET}stringData:\n  a: db://u:hunter2@{{ .host }}\n`],
  ["a format", "t.tmpl", `${SECRET}data:\n  a: {{ printf "db://u:hunter2@%s" .host | b64enc }}\n`],
  ["a variable", "t.tmpl", `{{ $p := "hunter2" }}\n---\n${SECRET}data:\n  a: {{ $p | b64enc }}\n`],
  ["a template on one line", "c.yaml", 'template: "kind: Secret\\nstringData:\\n  a: hunter2\\n"\n'],
  ["CUE", "a.cue", 'object: {\n\tstringData: a: "hunter2"\n\tkind: "Secret"\n}\n'],
  ["inline HCL", "c.yaml", 'hcl: |\n  body = { kind = "Secret", data = { a = base64encode("hunter2") } }\n'],
  ["a kubeconfig", "config.yaml", "kind: Config\nusers:\n- user: {token: hunter2}\n"],
])("finds a secret in %s", (_, path, text) => {
  const result = redact(path, text);
  expect(result).not.toMatch(/hunter2|aHVudGVyMg/);
  if (path.endsWith(".json")) JSON.parse(result);
});

it.each([
  "kind: ConfigMap\ndata: {a: b}\n",
  "{{ $x }}\nkind: Object\nspec:\n  connectionDetails:\n    - kind: Secret\n      name: a\n  manifest:\n    kind: ConfigMap\n    data:\n      a: b\n",
  "properties: {connectionDetails: {type: object}}\n",
  "connectionDetails:\n- {name: a, type: FromConnectionSecretKey}\n",
  "template: |\n  kind: Secret\n  data:\n    a: {{ .x | b64enc }}\n  ---\n  kind: ConfigMap\n  data:\n    a: b\n",
  "template: |\n  kind: ExtraResources\n  requirements:\n    s:\n      kind: Secret\n  ---\n  kind: ConfigMap\n  data:\n    a: b\n",
  `${SECRET}stringData:\n  a: "{{ .password }}"\n`,
  `${SECRET}data:\n  a: {{ index (index .observed.resources "database").connectionDetails "password" }}\n`,
])("leaves alone %j", (text) => expect(redact("t.tmpl", text)).toBe(text));

it("replaces copies in every file, and in any other text", () => {
  const value = 'p@ss "w0rd"';
  const copies = [value, JSON.stringify(value), encodeURIComponent(value), btoa(value), btoa(`u:${value}@host`)];
  const files = filesOf({ "s.yaml": `${SECRET}data: {a: ${btoa(`${value}\n`)}}\n`, "a.cue": copies.join("\n") });
  const masked = ["REDACTED", '"REDACTED"', "REDACTED", btoa("REDACTED"), btoa("u:REDACTED@host")].join("\n");
  expect(redactSecrets(files).files.get("a.cue")).toBe(masked);
  expect(secretMask(secretValues(files))(copies.join("\n"))).toBe(masked);
});

it("leaves the code and the names around a value that is an ordinary word valid", () => {
  const files = filesOf({ "s.yaml": `${SECRET}stringData: {user: postgres, port: "5432", id: "123456"}\n` });
  expect(secretMask(secretValues(files))("postgres: .spec.postgres postgresql name: postgres-db 5432 id: 123456")).toBe(
    "postgres: .spec.postgres postgresql name: redacted-db 5432 id: 0",
  );
});

it("strips runtime annotations, also when they are disguised", () => {
  const head = "kind: Function # mine\nmetadata:\n  annotations:\n";
  const plain = `${head}    render.crossplane.io/runtime: Development\n    render.crossplane.io/runtime-development-target: localhost:1\n    keep: me\n`;
  const disguised = 'x: &a {"render.crossplane.io/\\x72untime": Development}\nmetadata: {annotations: {<<: *a}}\n';
  const { files, stripped } = stripRuntimeAnnotations(filesOf({ "f.yaml": plain, "g.yaml": disguised }));
  expect(files.get("f.yaml")).toBe(`${head}    keep: me\n`);
  expect(files.get("g.yaml")).not.toMatch("Development");
  expect(stripped[0]).toEqual({ file: "f.yaml", line: 4, what: "render.crossplane.io/runtime" });
});
