import { describe, expect, test } from "vitest";
import {
  AUTO_READY,
  composes,
  cue,
  environmentStep,
  existing,
  findingsOf,
  fixed,
  hcl,
  hclStep,
  object,
  pipeline,
  raises,
  requires,
  sequenceStep,
  template,
} from "../../../test/findings.ts";
import { patchStep, templateStep } from "../../../test/pipelines.ts";
import { traceOf } from "../../../test/scenarios.ts";

const BUCKET = { apiVersion: "example.org/v1", kind: "Bucket" };
const XR = "{{ $xr := .observed.composite.resource }}";
const hclBucket = (name, value = "1", more = "") =>
  `resource ${name} {\n${more} body = { apiVersion = "example.org/v1", kind = "Bucket", spec = { x = ${value} } }\n}\n`;
const cueBucket = (name) => `resources: ${name}: object: {apiVersion: "example.org/v1", kind: "Bucket"}\n`;
const CUE_OBSERVES = "input: observedResources: {...}\n";
const CFG = { apiVersion: "v1", kind: "ConfigMap", matchName: "settings", namespace: "default" };
const lineOf = (files, { file, line }) => files[file].split("\n")[line - 1];

describe("a failure is stuck only over the value that it failed on", () => {
  test.each([
    ["a guard on the same line", template("{{ if .observed.resources.bucket }}a{{ end }}{{ div 1 0 }}")],
    ["another argument", template('{{ div (len (default "" .observed.resources.bucket)) 0 }}')],
    ["a defaulted argument", template(`${XR}{{ print (default "" $xr.status.id) (upper $xr.spec.zone) }}`)],
    [
      "a lookup on the same line",
      template(`${requires("cfg", CFG)}{{ getExtraResources . "cfg" | len }}{{ div 1 0 }}`),
    ],
    [
      "a fail that the spec opened",
      template(`${XR}{{ if or $xr.spec.size .observed.resources.a }}{{ fail "no" }}{{ end }}`),
    ],
    ["CUE", cue(`${CUE_OBSERVES}status: {a: *input.observedResources.a.kind | "", b: 1 & 2}`)],
    [
      "a misspelt field in CUE",
      cue(`${CUE_OBSERVES}status: {a: *input.observedResources.a.kind | "", b: input.spec.size.nope}`),
    ],
    ["HCL", hcl("resources a {\n for_each = try(req.resource.b.status.ids, 3)\n template {\n body = {}\n }\n}")],
  ])("not beside %s", async (_, files) => {
    const { findings } = await traceOf(files);
    expect(findings.filter(({ severity }) => severity === "error").map(({ code }) => code)).toEqual(["source-error"]);
  });

  test.each([
    [
      "a deliberate fail",
      template('{{ if not .observed.resources.a }}{{ fail "wait" }}{{ end }}'),
      '"a" does not exist',
    ],
    ["a division", template("{{ div 10 .observed.resources.a.resource.status.count }}"), '"a" does not exist'],
    [
      "a computed name",
      template(`${XR}{{ upper (getComposedResource . (print $xr.spec.size "-db")).kind }}`),
      '"small-db"',
    ],
    ["CUE", cue(`${CUE_OBSERVES}let a = input.observedResources.a\nstatus: id: a.status.id`), '"a" does not exist'],
    [
      "a deliberate error in CUE",
      cue(`${CUE_OBSERVES}if input.observedResources.a == _|_ {\nstatus: x: error("wait")\n}`),
      '"a" does not exist',
    ],
    [
      "an HCL loop",
      hcl("resources a {\n for_each = req.resource.b.status.ids\n template {\n body = {}\n }\n}"),
      '"b" does not exist',
    ],
  ])("but on %s", async (_, files, says) => {
    expect((await findingsOf(files, "stuck"))[0]?.message).toContain(says);
  });
});

const cluster = { settings: { world: "cluster" } };
raises(
  "stuck",
  "a status that the pipeline wrote and now fails on",
  (bad) =>
    template(
      `${XR}apiVersion: example.org/v1\nkind: App\nstatus:\n  parts: ${bad ? 0 : 2}\n{{ if hasKey ($xr.status | default dict) "parts" }}  each: {{ div 8 $xr.status.parts }}{{ end }}\n`,
      cluster,
    ),
  { severity: "error", says: ["status.parts, 0", "rewrite"], on: "div 8" },
);
raises(
  "stuck",
  "a value that a patch applied and another fails on",
  (bad) =>
    pipeline(
      [
        patchStep([
          {
            name: "a",
            base: { ...BUCKET, spec: { port: bad ? "http" : "80" } },
            patches: [
              {
                type: "ToCompositeFieldPath",
                fromFieldPath: "spec.port",
                toFieldPath: "status.port",
                transforms: [{ type: "convert", convert: { toType: "int" } }],
              },
            ],
          },
        ]),
      ],
      cluster,
    ),
  { severity: "error", says: ['spec.port of "a", "http"'] },
);
raises(
  "stuck",
  "resources that wait for each other",
  (bad) => hcl(hclBucket("a", bad ? "req.resource.b.status.id" : "1") + hclBucket("b", "req.resource.a.status.id")),
  { says: ['"a" is never created: it waits for "b", which waits for "a"'], on: "req.resource.b" },
);
raises(
  "stuck",
  "a sequence against a deferred value",
  (bad) =>
    pipeline([
      hclStep(hclBucket("a", "req.resource.b.status.id") + hclBucket("b")),
      AUTO_READY,
      bad ? sequenceStep("a", "b") : sequenceStep("b", "a"),
    ]),
  { says: ["is never created"] },
);

describe("a block behind the XR's spec and an observed resource", () => {
  const VPC = "{{ $vpc := .observed.resources.vpc.resource }}";
  const wanted = (size) => `(eq $xr.spec.size "${size}")`;
  describe.each([
    [
      "one template condition",
      (size) =>
        template(
          `${XR}${VPC}${composes("vpc")}{{ if and $vpc.status.cidr ${wanted(size)} }}\n${composes("b")}{{ end }}`,
        ),
    ],
    [
      "nested template conditions",
      (size) =>
        template(
          `${XR}${VPC}${composes("vpc")}{{ if $vpc }}{{ if ${wanted(size)} }}{{ with $vpc.status.cidr }}\n${composes("b")}{{ end }}{{ end }}{{ end }}`,
        ),
    ],
    [
      "a dict that gathers the template's state",
      (size) =>
        template(
          `${XR}${VPC}{{ $state := dict "on" ${wanted(size)} "seen" dict }}{{ $state = set $state "seen" (merge $state.seen (dict "vpc" (dict "id" $vpc.status.id "cidr" $vpc.status.cidr))) }}{{ if true }}{{ $state = set $state "db" .observed.resources.db }}{{ end }}${composes("vpc")}{{ if and (get $state.seen "vpc").cidr $state.on }}\n${composes("b")}{{ end }}`,
        ),
    ],
    [
      "one CUE condition",
      (size) =>
        cue(
          `${CUE_OBSERVES}${cueBucket("vpc")}let seen = input.observedResources.vpc\nif seen.status.cidr != _|_ && input.spec.size == "${size}" {\n${cueBucket("b")}}`,
        ),
    ],
    [
      "nested CUE conditions",
      (size) =>
        cue(
          `${CUE_OBSERVES}${cueBucket("vpc")}_on: input.spec.size == "${size}"\nif input.observedResources.vpc.status.cidr != _|_ if _on {\n${cueBucket("b")}}`,
        ),
    ],
    [
      "HCL",
      (size) =>
        hcl(
          `locals {\n on = req.composite.spec.size == "${size}"\n}\n${hclBucket("vpc")}${hclBucket("b", "1", " condition = can(req.resource.vpc.status.cidr) && on\n")}`,
        ),
    ],
  ])("in %s", (_, make) => {
    const withheldIn = (trace) => trace.reconciles[0].steps[0].passes.at(-1).notes.withheld;

    test("raises nothing while the spec turns it off", async () => {
      const trace = await traceOf(make("large"));
      expect(trace.findings.filter(({ code }) => code === "withheld")).toEqual([]);
      expect(withheldIn(trace)).toMatchObject([{ name: "b", switchedOff: true }]);
      expect(withheldIn(trace)[0].waitsFor.filter(({ resource }) => resource)).toEqual([]);
    });

    test("names the field that it waits for once the spec turns it on", async () => {
      const trace = await traceOf(make("small"));
      expect(trace.findings.find(({ code }) => code === "withheld").message).toContain(
        'depends on status.cidr of the observed "vpc".',
      );
      expect(withheldIn(trace)[0]).not.toHaveProperty("switchedOff");
      expect(withheldIn(trace)[0].waitsFor.map(({ resource }) => resource)).toContainEqual({
        name: "vpc",
        path: ["status", "cidr"],
      });
    });
  });
});

describe("a resource that a loop no longer makes", () => {
  const zones = ["east", "west", "north"].map((name) => object("Zone", name, { namespace: "" }));
  const ZONE = { apiVersion: "example.org/v1", kind: "Zone" };
  const withReady = (files) => ({
    ...files,
    "composition.yaml": `${files["composition.yaml"]}  - {step: ready, functionRef: {name: function-auto-ready}}\n`,
  });
  describe.each([
    [
      "CUE",
      (options) =>
        cue(
          `requirements: zones: {apiVersion: "example.org/v1", kind: "Zone", matchLabels: {"a": "b"}}\nfor zone in input.requiredResources.zones {\n${cueBucket('"in-\\(zone.metadata.name)"')}}`,
          options,
        ),
      "for zone in",
    ],
    [
      "a template",
      (options) =>
        template(
          `${requires("zones", { ...ZONE, matchLabels: { a: "b" } })}{{ range getExtraResources . "zones" }}\n${composes("in-{{ .resource.metadata.name }}")}{{ end }}`,
          options,
        ),
      "{{ range",
    ],
    [
      "HCL",
      (options) =>
        hcl(
          `requirement zones {\n select {\n apiVersion = "example.org/v1"\n kind = "Zone"\n matchLabels = { a = "b" }\n }\n}\nresources in {\n for_each = { for zone in try(req.extra_resources.zones, []) : zone.metadata.name => zone }\n template {\n body = { apiVersion = "example.org/v1", kind = "Bucket" }\n }\n}`,
          options,
        ),
      "for_each",
    ],
  ])("in %s", (_, make, loop) => {
    const objects = zones.map((zone) => ({ ...zone, metadata: { ...zone.metadata, labels: { a: "b" } } }));
    const after = (event) =>
      withReady(make({ objects, settings: { world: "cluster", timeline: [{ at: "10s", ...event }] } }));

    test.each([
      [{ delete: { ...ZONE, name: "west" } }, "Zone west was deleted"],
      [{ apply: { ...ZONE, metadata: { name: "west", labels: { a: "c" } } } }, "Zone west is no longer found"],
    ])("names the object that went, on the loop's line: %j", async (event, says) => {
      const files = after(event);
      const found = await findingsOf(files, "will-delete");
      expect(found).toMatchObject([{ message: expect.stringContaining(says), severity: "info" }]);
      expect(found[0].message).not.toMatch(/empty|"ready"/);
      expect(lineOf(files, found[0])).toContain(loop);
    });

    test("marks the loop without an earlier reconcile too", async () => {
      const files = withReady(make({ objects, observed: [existing("in-south")] }));
      expect(lineOf(files, (await findingsOf(files, "will-delete"))[0])).toContain(loop);
    });
  });

  test("names the item that left the XR's spec", async () => {
    const app = (zones) => ({ ...object("App", "demo"), spec: { zones } });
    const timeline = [
      { at: "1s", apply: app(["east", "west"]) },
      { at: "2s", apply: app(["east"]) },
    ];
    const files = template(`${XR}{{ range $xr.spec.zones }}\n${composes("in-{{ . }}")}{{ end }}`, {
      settings: { world: "cluster", timeline },
    });
    expect((await findingsOf(files, "will-delete"))[0].message).toContain("spec.zones of the XR no longer has west");
  });
});

test.each([
  ["rbac.authorization.k8s.io/v1", "Role", true],
  ["iam.aws.m.upbound.io/v1beta1", "Role", false],
  ["secretsmanager.aws.m.upbound.io/v1beta1", "Secret", false],
])("a %s %s never gets a Ready condition: %s", async (apiVersion, kind, never) => {
  const files = pipeline([patchStep([{ name: "a", base: { apiVersion, kind } }])], {
    observed: [{ ...existing("a", kind), apiVersion }],
  });
  const [{ message, severity }] = await findingsOf(files, "not-ready");
  expect([message.includes("never gets one"), severity]).toEqual([never, never ? "warning" : "info"]);
});

test.each([
  [
    "spec: {a: {{ $xr.spec.size }}, b: {{ $xr.spec.net.cidr }} }",
    "spec.b",
    "There is no spec.net in the XR: spec has size",
  ],
  ["spec:\n  b: {{ .observed.composite.spec.size }}", "spec.b", "Did you mean observed.composite.resource.spec.size?"],
  [
    "spec:\n  b: {{ .observed.resources.vcp.resource.kind }}",
    "spec.b",
    '"vcp" is not observed. Only "vpc" is. Did you mean "vpc"?',
  ],
  [
    'spec:\n{{- range getExtraResources . "cfg" }}\n  b: {{ .resource.data.zone }}\n{{- end }}',
    "spec.b",
    'There is no [0].data.zone in the lookup "cfg": [0].data has tier',
  ],
])("<no value> names the first missing part of %j", async (text, field, says) => {
  const objects = [object("ConfigMap", "settings", { data: { tier: "a" } })];
  const files = template(XR + requires("cfg", CFG) + composes("vpc") + composes("a", text), {
    objects,
    observed: [existing("vpc")],
  });
  const found = await findingsOf(files, "source-error");
  expect(found.map(({ message }) => message)).toEqual([expect.stringContaining(`into ${field} of "a". `)]);
  expect(found[0].message).toContain(says);
});

test.each([
  ["{{ range until 2 }}\n  {{ if true }}\n  # a\n{{ end }}\n# b\n", "{{ if true }}"],
  ["{{ range until 2 }}\n  {{ if true }}\n  # a\n  {{ end }}\n# b\n", "{{ range"],
  ['{{ with . }}{{ end }}\n{{ if "{{ end }}" }}\n{{/* {{ end }} */}}\n# b\n', "{{ if"],
  ['{{ if true }}\n{{ define "x" }}{{ end }}\n', "{{ if"],
])("a missing end marks its opener in %j", async (text, opener) => {
  const files = template(text);
  const [found] = await findingsOf(files, "source-error");
  expect([found.message, lineOf(files, found)]).toEqual([
    expect.stringContaining("has no end"),
    expect.stringContaining(opener),
  ]);
});

describe("a near miss marks the field that is wrong, and its fix cures it", () => {
  const shared = (fields) => `input: metadata: {...}\nrequirements: [string]: {\n${fields.join("\n")}\n}\n`;
  const TYPE = ['apiVersion: "v1"', 'kind: "ConfigMap"'];
  const given = (name, options) => ({ objects: [object("ConfigMap", name, options)] });
  const cueName = (name) =>
    `${shared([...TYPE, "namespace: input.metadata.namespace"])}requirements: cfg: matchName: "${name}"`;
  const templated = (name) => XR + requires("cfg", CFG).replace("settings", name);
  const hclName = (name) =>
    `locals {\n size = req.composite.spec.size\n}\nrequirement cfg {\n select {\n apiVersion = "v1"\n kind = "ConfigMap"\n matchName = "${name}"\n }\n}`;
  const byLabel = {
    type: "Selector",
    selector: { mode: "Multiple", matchLabels: [{ key: "size", valueFromFieldPath: "spec.size" }] },
  };
  const config = {
    ...object("EnvironmentConfig", "a", { namespace: "", labels: { size: "smal" }, data: {} }),
    apiVersion: "apiextensions.crossplane.io/v1beta1",
  };
  test.each([
    [
      "a shared kind",
      cue(
        `${shared([TYPE[0], 'kind: "Configmap"', 'namespace: "default"'])}requirements: cfg: matchName: "a"`,
        given("a"),
      ),
      "Configmap",
    ],
    [
      "a shared block without a namespace",
      cue(`${shared(TYPE)}requirements: cfg: matchName: "a"`, given("a")),
      'kind: "ConfigMap"',
    ],
    [
      "a shared namespace that follows the XR",
      cue(cueName("a"), given("a", { namespace: "shop" })),
      "namespace: input",
    ],
    ["fixed text in CUE", cue(cueName("\\(input.spec.size)-domian"), given("small-domain")), "domian"],
    ["the XR, through CUE", cue(cueName("size-\\(input.spec.size)"), given("size-smal")), "spec: {size: small}"],
    ["fixed text in a template", template(templated("sise-{{ $xr.spec.size }}"), given("size-small")), "sise-"],
    [
      "the XR, through a template",
      template(templated("size-{{ $xr.spec.size }}"), given("size-smal")),
      "spec: {size: small}",
    ],
    // biome-ignore lint/suspicious/noTemplateCurlyInString: it is an HCL template
    ["the XR, through HCL", hcl(hclName("size-${size}"), given("size-smal", { namespace: "" })), "spec: {size: small}"],
    ["the XR, through an input", pipeline([environmentStep(byLabel)], { objects: [config] }), "spec: {size: small}"],
  ])("%s", async (_, files, on) => {
    const [found] = await findingsOf(files, "near-miss");
    expect(lineOf(files, found)).toContain(on);
    const { findings } = await traceOf(fixed(files, found.fixes[0]));
    expect(findings.filter(({ code, severity }) => code === "near-miss" || severity === "error")).toEqual([]);
  });
});

test("Optional is said not to cover a selector, and one click cures it", async () => {
  const step = environmentStep({
    type: "Selector",
    selector: { matchLabels: [{ key: "a", type: "Value", value: "b" }] },
  });
  const [required] = await findingsOf(pipeline([step]), "source-error");
  expect(required.message).not.toContain("Optional");
  const files = pipeline([
    { ...step, input: { ...step.input, spec: { ...step.input.spec, policy: { resolution: "Optional" } } } },
  ]);
  const [found] = await findingsOf(files, "source-error");
  expect(found.message).toMatch(/Optional covers references and not selectors; mode: Multiple/);
  expect(await findingsOf(fixed(files, found.fixes[0]), "source-error")).toEqual([]);
});

const xrd = (spec, status = {}) => ({
  "xrd.yaml": JSON.stringify(
    {
      apiVersion: "apiextensions.crossplane.io/v2",
      kind: "CompositeResourceDefinition",
      metadata: { name: "apps.example.org" },
      spec: {
        group: "example.org",
        scope: "Namespaced",
        names: { kind: "App", plural: "apps" },
        versions: [
          {
            name: "v1",
            served: true,
            referenceable: true,
            schema: {
              openAPIV3Schema: {
                type: "object",
                properties: {
                  spec: { type: "object", properties: { size: { type: "string" }, ...spec } },
                  status: { type: "object", properties: status },
                },
              },
            },
          },
        ],
      },
    },
    null,
    2,
  ),
});

describe("a default under an absent parent", () => {
  const backup = {
    type: "object",
    properties: { window: { type: "string", default: "nightly" }, key: { type: "string" } },
  };
  const patch = (path) =>
    patchStep([{ name: "a", base: BUCKET, patches: [{ fromFieldPath: path, toFieldPath: "spec.x" }] }]);
  test.each([
    ["skipped-patch", patch("spec.backup.window")],
    ["source-error", templateStep(composes("a", "spec:\n  x: {{ .observed.composite.resource.spec.backup.window }}"))],
  ])("is the cause of %s, and default: {} cures it", async (code, step) => {
    const files = pipeline([step], { files: xrd({ backup }) });
    const [found] = await findingsOf(files, code);
    expect(found.message).toContain("is not applied under an absent parent: give spec.backup");
    expect((await traceOf(fixed(files, found.fixes[0]))).reconciles[0].composed.a.spec.x).toBe("nightly");
  });

  test.each([
    ["a field without one", "spec.backup.key", backup],
    ["a parent that cannot be empty", "spec.backup.window", { ...backup, required: ["key"] }],
  ])("is not blamed for %s", async (_, path, schema) => {
    expect(
      await findingsOf(pipeline([patch(path)], { files: xrd({ backup: schema }) }), "skipped-patch"),
    ).toMatchObject([{ severity: "info" }]);
  });
});

describe.each([
  ["null", "{{ .observed.composite.resource.spec.zone | toJson }}"],
  ["a number", "7"],
])("%s in a string of the XR's status", (_, value) => {
  test("is an error on its line", async () => {
    const text = `${composes("a", "spec: {id: 1}")}---\napiVersion: example.org/v1\nkind: App\nstatus:\n  id: ${value}\n`;
    const files = template(text, { ...cluster, files: xrd({}, { id: { type: "string" } }) });
    const { findings, reconciles } = await traceOf(files);
    expect(reconciles.at(-1).error).toContain("status");
    const errors = findings.filter(({ severity }) => severity === "error");
    expect(errors.map((error) => lineOf(files, error).trim())).toEqual([`id: ${value}`]);
  });
});

test("a resource whose name is computed is known by its kind and line, and a variable's many reads are not listed", async () => {
  const ids = ["a", "b", "c", "d"].map((name) => `.observed.resources.${name}.resource.status.id`).join(" ");
  const files = template(
    `{{ $any := or ${ids} }}{{ if $any }}\n${composes('{{ print "x-" 1 }}', "", "Queue")}{{ end }}`,
  );
  const [{ message }] = await findingsOf(files, "withheld");
  const line = Number(/leaves out the Queue of line (\d+) /.exec(message)[1]);
  expect(lineOf(files, { file: "composition.yaml", line })).toContain("x-");
  expect(message).not.toContain("status.id");
});

test.each([
  [
    '{{ $_ := set $state "id" .observed.resources.a.resource.status.id }}',
    'may depend on status.id of the observed "a".',
  ],
  ['{{ range .observed.resources }}{{ $state = set $state "id" .resource.status.id }}{{ end }}', "is false or empty."],
])("a guard on a dict that was changed by %s names only what it reads", async (change, says) => {
  const text = `{{ $state := dict "other" .observed.resources.c }}${change}${composes("a")}{{ if $state.id }}\n${composes("b")}{{ end }}`;
  const [{ message }] = await findingsOf(template(text, { observed: [existing("a")] }), "withheld");
  expect(message.slice(-says.length)).toBe(says);
});

test("a failure that is over is told once", async () => {
  const text = `${composes("a")}---\napiVersion: example.org/v1\nkind: App\nstatus:\n  id: {{ .observed.resources.a.resource.kind | toJson }}\n`;
  const files = template(text, { ...cluster, files: xrd({}, { id: { type: "string" } }) });
  expect(await findingsOf(files, "invalid")).toMatchObject([{ severity: "info" }]);
});

raises(
  "stuck",
  "a Secret without a namespace under a cluster-scoped XR",
  (bad) =>
    template(composes("a", bad ? "" : "  namespace: shop", "ConfigMap").replace("ConfigMap", "Secret"), {
      ...cluster,
      files: {
        "xr.yaml": "apiVersion: example.org/v1\nkind: App\nmetadata: {name: demo}\n",
        "xrd.yaml": xrd({})["xrd.yaml"].replace("Namespaced", "Cluster"),
      },
    }),
  { severity: "error", says: ['"a" is a Secret without a namespace', "resourceRefs"], on: "apiVersion: v1" },
);

test("<no value> is not blamed on a field that only a condition read", async () => {
  const text = `${XR}{{ $id := $xr.spec.id }}{{ if $xr.spec.enabled }}{{ $id = 1 }}{{ end }}${composes("a", "spec:\n  id: {{ $id }}")}`;
  expect((await findingsOf(template(text), "source-error"))[0].message).toContain("There is no spec.id in the XR");
});

test("a refused resource is not taken for the XR whose kind and name it shares", async () => {
  const namesake = composes("a", "  name: demo\n  labels: {tier: no spaces}", "App").replace(
    "example.org",
    "cloud.org",
  );
  const [{ message }] = await findingsOf(template(namesake, cluster), "invalid");
  expect(message).toContain('the App "a"');
});
