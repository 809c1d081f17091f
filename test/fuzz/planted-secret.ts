import { hclScenario, templateScenario, XR } from "../../e2e/editing.ts";
import { readFolder } from "../scenarios.ts";
import { pick } from "./mutations.ts";

export const base64 = (text) => Buffer.from(text).toString("base64");
const indented = (text, width) => text.replace(/^(?=.)/gm, " ".repeat(width));

const HEAD = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: db\n  namespace: default\n";

/** What code does with `$password`: it derives values from it, and fails on it. */
export const USES = [
  "value: {{ $password }}",
  "value: {{ $password | upper | quote }}",
  "value: {{ $password | sha256sum }}",
  "value: {{ substr 0 12 $password | quote }}",
  'value: {{ printf "postgres://app:%s@db" $password | b64enc }}',
  'value: {{ fail (printf "bad password %s" $password) }}',
];

export function template(use, extra = "") {
  const code = `apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1
kind: ExtraResources
requirements:
  db: {apiVersion: v1, kind: Secret, namespace: default, matchName: db}
{{- range (dig "db" "items" list (.extraResources | default dict)) }}
{{- $password := .resource.data.password | b64dec }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    {{ setResourceNameAnnotation "derived" }}
data:
  ${use}
{{- end }}
---
${extra}`;
  const files = templateScenario();
  const composition = files["composition.yaml"].replace("template: |\n", (line) => line + indented(code, 12));
  return { ...files, "composition.yaml": composition };
}

const HCL = `-- main.hcl --
requirement db {
  select {
    apiVersion = "v1"
    kind       = "Secret"
    matchName  = "db"
  }
}
resource derived {
  body = { apiVersion = "v1", kind = "ConfigMap", data = { n = tonumber(req.extra_resources.db[0].data.password) } }
}
`;

const READERS = [
  ...USES.map((use) => () => template(use)),
  () => Object.fromEntries(readFolder("test/inputs/secret-in-an-error")),
  () => hclScenario(HCL),
];

export const encoded = (secret) => `${HEAD}data:\n  password: ${base64(secret)}\n`;
const plain = (secret) => `${HEAD}stringData:\n  password: ${JSON.stringify(secret)}\n`;

/** Each gives the path and the text of the file that holds the secret. */
const HOLDERS = [
  (secret) => ["required-resources.yaml", encoded(secret)],
  (secret) => ["required-resources.yaml", plain(secret).replaceAll("\n", "\r\n")],
  (secret) => ["credentials.yaml", plain(secret)],
  (secret) => ["scenario.yaml", `timeline:\n  - at: 10s\n    apply:\n${indented(encoded(secret), 6)}`],
  (secret) => [
    "scenario.yaml",
    `timeline:\n  - at: 10s\n    provider:\n      resource: templated\n      connectionDetails:\n        password: ${JSON.stringify(secret)}\n`,
  ],
  (secret) => {
    const annotated = plain(secret).replace(
      "\n  name: db",
      '\n  annotations:\n    {{ setResourceNameAnnotation "own" }}',
    );
    return ["composition.yaml", template(USES[0], `${annotated}---\n`)["composition.yaml"]];
  },
];

/** A scenario whose code reads a secret, with the copies of it that a repository tends to have. */
export function planted(secret, random) {
  const [holder, text] = pick(random, HOLDERS)(secret);
  const reader = holder === "composition.yaml" ? {} : pick(random, READERS)();
  const copy = `apiVersion: v1
kind: ConfigMap
metadata:
  name: copy
  namespace: default
  annotations:
    crossplane.io/composition-resource-name: derived
data:
  url: ${JSON.stringify(`postgres://app:${secret}@db`)}
  encoded: ${base64(secret)}
`;
  const files = {
    ...reader,
    "xr.yaml": XR,
    "required-resources.yaml": "",
    "observed-resources.yaml": copy,
    "expected/render.yaml": copy,
    ".env": `DB_PASSWORD=${secret}\n`,
    [holder]: text,
  };
  return { files: new Map(Object.entries(files)), holder };
}
