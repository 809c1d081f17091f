// biome-ignore-all lint/suspicious/noTemplateCurlyInString: HCL interpolates so.
import fc from "fast-check";
import { expect, test } from "vitest";
import { checkingReads } from "./checks.ts";
import { expressionReads } from "./expression.ts";
import { patchingReads } from "./patches.ts";
import { templateReads } from "./template.ts";

/** The deepest reads, as `resource path` or `resource path=value`. */
function deepest(reads) {
  const spelled = reads.map(({ resource, path, comparedWith }) =>
    [`${resource} ${path.join(".")}`, comparedWith].filter((part) => part !== undefined).join("="),
  );
  const leadsOn = (read) => spelled.some((other) => other.startsWith(`${read}.`) || other.startsWith(`${read}=`));
  return [...new Set(spelled)].filter((read) => !leadsOn(read)).sort();
}

const ID = ["vpc status.atProvider.id"];

test.each([
  ["{{ .observed.resources.vpc.resource.status.atProvider.id }}", ID],
  ['{{ (getComposedResource $ "vpc").status.atProvider.id | quote }}', ID],
  ['{{ dig "resources" "vpc" "resource" "status" "atProvider" "id" "" .observed }}', ID],
  ['{{ $.observed.resources | dig "vpc" "resource" "status" "atProvider" "id" "" }}', ID],
  [
    '{{ $r := (get $.observed.resources "vpc" | default dict).resource }}{{ $s := $r.status }}{{ $s.atProvider.id }}',
    ID,
  ],
  ['{{ with index .observed.resources "vpc" }}{{ with .resource.status }}{{ .atProvider.id }}{{ end }}{{ end }}', ID],
  ['{{ $s := dict }}{{ $_ := set $s "all" .observed.resources }}{{ $s.all.vpc.resource.status.atProvider.id }}', ID],
  ['{{ $d := dict "v" .observed.resources.vpc.resource.status.atProvider.id }}{{ $d.v }}{{ $d.other.x }}', ID],
  ['{{ $v := dict }}{{ if .x }}{{ $v = getComposedResource . "vpc" }}{{ end }}{{ $v.status.atProvider.id }}', ID],
  [
    '{{ (index .observed.resources (printf "nat-%s" $z)).resource.status.atProvider.ip }}',
    ["nat-* status.atProvider.ip"],
  ],
  [
    '{{ range $k, $v := .observed.resources }}{{ if hasPrefix "a-" $k }}{{ $v.resource.status.a }}{{ else }}{{ $v.resource.status.b }}{{ end }}{{ end }}',
    ["* status.b", "a-* status.a"],
  ],
  ["{{ range .observed.resources.db.resource.status.nodes }}{{ .host }}{{ end }}", ["db status.nodes.0.host"]],
  ['{{ if eq .observed.resources.db.resource.status.state "UP" }}{{ end }}', ["db status.state=UP"]],
  ['{{ (getComposedConnectionDetails . "db").password }}', ["db connectionDetails.password"]],
  ['{{ index .observed.resources.db.connectionDetails "tls.crt" }}', ["db connectionDetails.tls.crt"]],
  ['{{ define "id" }}{{ .status.atProvider.arn }}{{ end }}', ["* status.atProvider.arn"]],
  [
    '{{ define "of" }}{{ dig "resources" .name "resource" "status" "atProvider" dict .in.observed | toJson }}{{ end }}{{ (include "of" (dict "in" $ "name" "vpc") | fromJson).id }}',
    ["* status.atProvider", ...ID],
  ],
  [
    '{{ range list "a" "b" }}{{ index $.observed.resources.db.resource.status . }}{{ end }}',
    ["db status.a", "db status.b"],
  ],
  [
    '{{ has .observed.resources.db.resource.status.phase (list "Up" "Idle") }}',
    ["db status.phase=Idle", "db status.phase=Up"],
  ],
  ['{{ (getResourceCondition "Healthy" .observed.resources.db).Status }}', ["db status.conditions.0.type=Healthy"]],
  ['{{ define "loop" }}{{ include "loop" . }}{{ include "loop" . }}{{ end }}{{ include "loop" . }}', []],
  ["{{ .observed.composite.resource.status.atProvider.id }} {{ .desired.resources.a.resource.status.b }}", []],
  ['{{ range getExtraResources . "a" }}{{ .resource.status.atProvider.id }}{{ end }}', []],
  ["{{/* {{ .observed.resources.a.resource.status.b }} */}} .status.atProvider.id", []],
])("a template: %s", (text, expected) => {
  expect(deepest(templateReads(text))).toEqual(expected);
});

test("a template with its own delimiters", () => {
  expect(deepest(templateReads("[[ .observed.resources.vpc.resource.status.atProvider.id ]]", "[[", "]]"))).toEqual(ID);
});

test.each([
  ["HCL", "body = { a = req.resource.vpc.status.atProvider.id }", ID],
  ["HCL", "resource vpc {\n composite status { body = { a = self.resource.status.atProvider.id } }\n}", ID],
  [
    "HCL",
    'resource a {\n body = "x-${net.id}"\n}\nlocals {\n net = try(req.resource.vpc.status.atProvider, {})\n}',
    ID,
  ],
  ["HCL", 'a = req.resource["pub-${zone}"].status.url', ["pub-* status.url"]],
  ["HCL", "a = [for s in req.resources.subnet : s.status.atProvider.id]", ["* status.atProvider.id"]],
  ["HCL", "a = req.resources.queue[*].status.url", ["* status.url"]],
  ["HCL", "a = base64decode(req.connection.nat-db.username)", ["nat-db connectionDetails.username"]],
  ["HCL", 'phase = try(req.resource.db.status.phase, "")\nup = phase == "Up"', ["db status.phase=Up"]],
  ["HCL", "a = req.composite.status.x\nb = req.extra_resources.a[0].status.atProvider.id", []],
  ["CUE", 'a: "\\(seen.vpc.status.atProvider.id)"\nseen: input.observedResources', ID],
  ["CUE", "let v = input.observedResources.vpc\nif v.status.atProvider.id != _|_ {a: *v.status.atProvider.id | 1}", ID],
  [
    "CUE",
    "let db = [for n, o in input.observedResources if o.status != _|_ {o.status}]\nh: [for s in db {s.host}]",
    ["* status.host"],
  ],
  ["CUE", "for db in input.requiredResources.all {a: db.status.endpoint} // b.status.atProvider.id", []],
  ["KCL", '_o = option("params").ocds\nid = _o?["vpc"]?.Resource?.status?.atProvider?.id or None\nid.split("-")', ID],
  ["KCL", 'id = get(ocds, "vpc.Resource.status.atProvider.id", "")', ID],
  [
    "KCL",
    "of = lambda n: str -> any {\n ocds[n]?.Resource?.status?.atProvider\n}\nx = of(name).arn",
    ["* status.atProvider.arn"],
  ],
  ["KCL", "ids = [r.Resource.status.atProvider.id for k, r in ocds]", ["* status.atProvider.id"]],
  ["KCL", 'p: str = ocds["key-{}".format(i)].ConnectionDetails.password', ["key-* connectionDetails.password"]],
  [
    "KCL",
    'at = lambda x: str, y: str, d: {str:} -> any {\n utils.get(ocds, "${x}.Resource.status.atProvider.${y}", d)\n}\nid = at("vpc", "id", {})',
    ["* status.atProvider", ...ID],
  ],
  ["KCL", 'ocds[oxr.metadata.name + "-db"].Resource.status.host', ["*-db status.host"]],
  ["KCL", 'any c in ocds.db.Resource.status.conditions { c.type == "Up" }', ["db status.conditions.0.type=Up"]],
  ["KCL", "f = lambda x {\n f(x) + f(x)\n}\ny = f(1)", []],
  [
    "CEL",
    "observed.resources.db.resource.status.conditions.exists(c, c.type == 'Up')",
    ["db status.conditions.0.type=Up"],
  ],
  ["KCL", "status.address = oxr.status.atProvider.id", []],
])("%s: %s", (_, text, expected) => {
  expect(deepest(expressionReads(text))).toEqual(expected);
});

test("patches, patch sets, readiness checks and connection details", () => {
  const up = { type: "ToCompositeFieldPath", fromFieldPath: "status.atProvider.nodes[1].ip" };
  const resource = {
    name: "db",
    patches: [{ type: "PatchSet", patchSetName: "up" }, { fromFieldPath: "status.ofTheXr" }],
    readinessChecks: [{ type: "MatchString", fieldPath: "status.atProvider.state", matchString: "ONLINE" }],
    connectionDetails: [{ fromConnectionSecretKey: "attribute.password" }, { fromFieldPath: "status.]" }],
  };
  expect(deepest(patchingReads({ patchSets: [{ name: "up", patches: [up] }], resources: [resource] }))).toEqual([
    "db connectionDetails.attribute.password",
    "db status.atProvider.nodes.1.ip",
    "db status.atProvider.state=ONLINE",
  ]);
});

test("sequencer conditions, CEL health checks and status-transformer's matchers", () => {
  const conditions = [
    { type: "Healthy", status: "True" },
    { type: "Broken", status: "False" },
  ];
  const input = {
    rules: [{ condition: 'observed.resources.db.resource.status.phase == "Up"' }],
    celHealthCheckCustomization: { "example.org_v1_Queue": "object.status.open" },
    statusConditionHooks: [{ matchers: [{ resources: [{ name: "^node-\\d+$" }], conditions }] }],
  };
  expect(deepest(checkingReads(input))).toEqual([
    "* status.open",
    "db status.phase=Up",
    "node-* status.conditions.0.type=Healthy",
  ]);
});

test("any text is read to its end", () => {
  const parts = `{{ }} { } ( ) [ ] " \${ \\( . , : = := ? | for in if else end with lambda locals resource a $a status \n`;
  const text = fc.array(fc.constantFrom(...parts.split(" ")), { maxLength: 60 }).map((all) => all.join(" "));
  const reads = (code) => [...templateReads(code), ...expressionReads(code)];
  fc.assert(
    fc.property(text, (code) => reads(code).every(({ path }) => path.length > 1)),
    { seed: 1, numRuns: 500 },
  );
  for (const opener of ["(", "a: ", '"${', "locals {", "lambda {", "a ? "])
    expect(reads(`{{ ${opener.repeat(20_000)} }}`)).toEqual([]);
});
