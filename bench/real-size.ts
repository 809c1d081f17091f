import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { JsonObject } from "../src/kube/json.ts";
import { printYaml } from "../src/kube/print-yaml.ts";

const GROUP = "net.example.org";
const KINDS = ["Subnet", "Gateway", "Address", "RouteTable", "Route", "Association", "Endpoint", "FlowLog", "Rule"];
const ZONES = ["a", "b", "c", "d", "e"];
const SETTINGS = Array.from({ length: 6 }, (_, index) => `setting${index}`);

const PRELUDE = `{{- $xr := getCompositeResource . }}
{{- $observed := .observed.resources | default dict }}
{{- $tags := merge (dict "managed-by" "crossplane") ($xr.spec.tags | default dict) }}`;

/** Written out for each resource, with the lookups, defaults and guards that public Compositions have. */
function block(name: string, kind: string, parent: string | undefined): string {
  const settings = SETTINGS.map(
    (setting) => `    {{- if hasKey $own "${setting}" }}
    ${setting}: {{ $own.${setting} | quote }}
    {{- end }}`,
  );
  return `# The ${kind} ${name}.
{{- $own := dig "overrides" "${name}" (dict "setting0" "standard") $xr.spec }}
{{- $seen := dig "${name}" "resource" "status" "atProvider" dict $observed }}
{{- if not $own.disabled }}
---
apiVersion: ${GROUP}/v1beta1
kind: ${kind}
metadata:
  name: {{ $xr.metadata.name }}-${name}
  annotations:
    {{ setResourceNameAnnotation "${name}" }}
    {{- with $seen.id }}
    example.org/id: {{ . | quote }}
    {{- end }}
  labels:
    network: {{ $xr.metadata.name }}
spec:
  forProvider:
    description: "${name} of the network"
    region: {{ $xr.spec.region }}
${parent ? `    vpcIdRef:\n      name: {{ $xr.metadata.name }}-${parent}\n` : ""}${settings.join("\n")}
    tags:
      {{- merge (dict "Name" "${name}") $tags | toYaml | nindent 6 }}
  providerConfigRef:
    name: {{ $xr.spec.account | default "default" }}
{{- end }}
`;
}

const text = (description: string): JsonObject => ({ type: "string", description });
const object = (properties: JsonObject): JsonObject => ({ type: "object", properties });
const STRINGS = { type: "object", additionalProperties: { type: "string" } };

function crd(kind: string): string {
  const plural = `${kind.toLowerCase()}s`;
  const fields = [
    ...SETTINGS,
    "description",
    "region",
    "id",
    "vpcId",
    ...ZONES.flatMap((a) => ZONES.map((b) => a + b)),
  ];
  const described = Object.fromEntries(fields.map((name) => [name, text(`What ${name} does. `.repeat(12).trim())]));
  const reference = object({ name: text("The object's name.") });
  const openAPIV3Schema = object({
    spec: object({
      forProvider: object({ ...described, tags: STRINGS, vpcIdRef: reference }),
      providerConfigRef: reference,
    }),
    status: { ...object({ atProvider: object(described) }), "x-kubernetes-preserve-unknown-fields": true },
  });
  return printYaml({
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.${GROUP}` },
    spec: {
      group: GROUP,
      names: { kind, plural },
      scope: "Namespaced",
      versions: [
        { name: "v1beta1", served: true, storage: true, subresources: { status: {} }, schema: { openAPIV3Schema } },
      ],
    },
  });
}

function xrd(kind: string): string {
  const plural = `${kind.toLowerCase()}s`;
  const overrides = { type: "object", "x-kubernetes-preserve-unknown-fields": true };
  const spec = object({
    region: text("Where it is."),
    account: { type: "string", default: "main" },
    tags: STRINGS,
    overrides,
  });
  return printYaml({
    apiVersion: "apiextensions.crossplane.io/v2",
    kind: "CompositeResourceDefinition",
    metadata: { name: `${plural}.platform.example.org` },
    spec: {
      group: "platform.example.org",
      names: { kind, plural },
      scope: "Namespaced",
      versions: [{ name: "v1", served: true, referenceable: true, schema: { openAPIV3Schema: object({ spec }) } }],
    },
  });
}

function composition(kind: string, zones: readonly string[]): string {
  const zoned = KINDS.flatMap((one) => zones.map((zone) => block(`${one.toLowerCase()}-${zone}`, one, "vpc")));
  const template = [PRELUDE, block("vpc", "VPC", undefined), ...zoned]
    .join("\n")
    .replaceAll(/^# .*/gm, "{{- /* $& */}}");
  return `apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: ${kind.toLowerCase()}
spec:
  compositeTypeRef:
    apiVersion: platform.example.org/v1
    kind: ${kind}
  mode: Pipeline
  pipeline:
  - step: render
    functionRef:
      name: function-go-templating
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      kind: GoTemplate
      source: Inline
      inline:
        template: |
${template.replace(/^(?=.)/gm, "          ")}  - step: ready
    functionRef:
      name: function-auto-ready
`;
}

function xr(kind: string, name: string): string {
  const spec = { region: "eu-west-1", tags: { team: name } };
  return printYaml({ apiVersion: "platform.example.org/v1", kind, metadata: { name, namespace: "infra" }, spec });
}

const FUNCTIONS = Object.entries({ "function-go-templating": "v0.12.2", "function-auto-ready": "v0.7.0" })
  .map(([name, tag]) => {
    const spec = { package: `xpkg.crossplane.io/crossplane-contrib/${name}:${tag}` };
    return printYaml({ apiVersion: "pkg.crossplane.io/v1", kind: "Function", metadata: { name }, spec });
  })
  .join("---\n");

const crdFiles = (kinds: readonly string[]): [string, string][] =>
  kinds.map((kind) => [`crds/${kind.toLowerCase()}.yaml`, crd(kind)]);

/** One XR of 46 resources, from over 2,100 lines of template, with its XRD and CRDs. */
export function realSizeFiles(): Map<string, string> {
  return new Map([
    ["composition.yaml", composition("Network", ZONES)],
    ["xr.yaml", xr("Network", "prod")],
    ["xrd.yaml", xrd("Network")],
    ["functions.yaml", FUNCTIONS],
    ...crdFiles(["VPC", ...KINDS]),
  ]);
}

/** Examples of 10 resources, five to a Composition. CRDs that nothing uses make up the number of files. */
export function repositoryFiles(examples: number, fileCount = 0): Map<string, string> {
  const files = new Map([["functions.yaml", FUNCTIONS], ...crdFiles(["VPC", ...KINDS])]);
  for (let index = 0; index < examples; index++) {
    const api = Math.floor(index / 5);
    files.set(`apis/network-${api}/composition.yaml`, composition(`Network${api}`, ["a"]));
    files.set(`apis/network-${api}/definition.yaml`, xrd(`Network${api}`));
    files.set(`examples/network-${api}/case-${index}.yaml`, xr(`Network${api}`, `case-${index}`));
  }
  const unused = crd("Unused").replaceAll(/ *description: What.*\n(?: +(?:What|does|\w+ does).*\n)*/g, "");
  for (let index = 0; files.size < fileCount; index++)
    files.set(`crds/unused-${index}.yaml`, unused.replaceAll(/[Uu]nused/g, `$&${index}x`));
  return files;
}

function pipeline(kind: string, name: string, input: JsonObject): string {
  const compositeTypeRef = { apiVersion: "platform.example.org/v1", kind };
  const steps = [{ step: "render", functionRef: { name }, input }];
  return printYaml({
    apiVersion: "apiextensions.crossplane.io/v1",
    kind: "Composition",
    metadata: { name: kind.toLowerCase() },
    spec: { compositeTypeRef, mode: "Pipeline", pipeline: steps },
  });
}

function kclBlock(name: string, kind: string): string {
  return `_items += [{
    apiVersion = "${GROUP}/v1beta1"
    kind = "${kind}"
    metadata = {
        name = "\${_xr.metadata.name}-${name}"
        annotations = {"krm.kcl.dev/composition-resource-name" = "${name}"}
        labels = {network = _xr.metadata.name}
    }
    spec.providerConfigRef.name = _xr.spec.account or "default"
    spec.forProvider = {
        description = "${name} of the network"
        region = _xr.spec.region
${SETTINGS.map((setting) => `        ${setting} = _own("${name}")?.${setting} or "standard"`).join("\n")}
        tags = {Name = "${name}"} | (_xr.spec.tags or {})
    }
}]
`;
}

/** The same 46 resources, from 1,000 lines of KCL. */
export function kclFiles(): Map<string, string> {
  const source = [
    '_xr = option("params").oxr\n_own = lambda name: str {\n    _xr.spec.overrides?[name] or {}\n}\n_items = []\n',
    kclBlock("vpc", "VPC"),
    ...KINDS.flatMap((kind) => ZONES.map((zone) => kclBlock(`${kind.toLowerCase()}-${zone}`, kind))),
    "items = _items\n",
  ].join("\n");
  const input = { apiVersion: "krm.kcl.dev/v1alpha1", kind: "KCLInput", spec: { source } };
  const files = realSizeFiles().set("composition.yaml", pipeline("Network", "function-kcl", input));
  files.delete("functions.yaml");
  return files;
}

/** An XR that composes five of its own kind, and so never ends. */
export function fanOutFiles(): Map<string, string> {
  const template = `{{- range until 5 }}
---
apiVersion: platform.example.org/v1
kind: Network
metadata:
  annotations:
    {{ setResourceNameAnnotation (print "child-" .) }}
spec: {}
{{- end }}`;
  const input = { apiVersion: "gotemplating.fn.crossplane.io/v1beta1", kind: "GoTemplate", source: "Inline" };
  return new Map([
    ["composition.yaml", pipeline("Network", "function-go-templating", { ...input, inline: { template } })],
    ["xr.yaml", xr("Network", "prod")],
  ]);
}

/** Replaces a folder with these files. */
export function writeFolder(folder: string, files: ReadonlyMap<string, string>): string {
  rmSync(folder, { recursive: true, force: true });
  for (const [path, content] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}
