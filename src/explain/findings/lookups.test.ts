import { expect, test } from "vitest";
import {
  composes,
  cue,
  environmentStep,
  extraStep,
  findingsOf,
  hcl,
  hclStep,
  object,
  pipeline,
  raises,
  requires,
  template,
} from "../../../test/findings.ts";
import { templateStep } from "../../../test/pipelines.ts";

const MAP = { apiVersion: "v1", kind: "ConfigMap" };
const CFG = { ...MAP, matchName: "settings", namespace: "default" };
const objects = [object("ConfigMap", "settings", { labels: { tier: "gold" }, data: { size: "l" } })];
const config = (name, metadata = {}) => ({
  apiVersion: "apiextensions.crossplane.io/v1beta1",
  kind: "EnvironmentConfig",
  metadata: { name, ...metadata },
  data: {},
});
const TEAM =
  'requirement team {\n select {\n apiVersion = "example.org/v1"\n kind = "Team"\n matchName = "core"\n }\n}\n';
const team = (name = "core") => object("Team", name, { namespace: "" });

for (const [title, change, says] of [
  ["namespace", { namespace: "shop" }, "namespace default, not shop"],
  ["name", { matchName: "setings" }, "not setings"],
  ["kind", { kind: "configmaps" }, "is a ConfigMap"],
  ["version", { apiVersion: "v2" }, "given at v1"],
]) {
  raises(
    "near-miss",
    `a template's ${title}`,
    (bad) => template(requires("cfg", { ...CFG, ...(bad && change) }), { objects }),
    { says: ['"cfg"', "default/settings", says], on: `${Object.keys(change)[0]}:` },
  );
}
raises(
  "near-miss",
  "a label's case",
  (bad) => template(requires("cfg", { ...MAP, matchLabels: { tier: bad ? "Gold" : "silver" } }), { objects }),
  { says: ["tier=gold"] },
);
raises("near-miss", "an HCL name", (bad) => hcl(TEAM, { objects: [team(bad ? "Core" : "other")] }), {
  says: ["Team Core"],
  on: "matchName",
});
raises(
  "near-miss",
  "an EnvironmentConfig with a namespace",
  (bad) =>
    pipeline([environmentStep({ ref: { name: "prod" } })], {
      objects: [config("prod", bad ? { namespace: "shop" } : {})],
    }),
  { says: ["shop/prod", "cluster-scoped"] },
);
raises(
  "near-miss",
  "a step's own requirement",
  (bad) =>
    pipeline(
      [
        {
          ...templateStep(composes("a")),
          requirements: {
            requiredResources: [
              { requirementName: "cfg", ...MAP, name: "settings", ...(!bad && { namespace: "default" }) },
            ],
          },
        },
      ],
      { objects },
    ),
  { says: ["namespace default"] },
);

test("near-miss: a sibling is no candidate, and another lookup's object is no warning", async () => {
  expect(
    await findingsOf(
      template(requires("db", { ...CFG, matchName: "db-1" }), { objects: [object("ConfigMap", "db-2")] }),
      "near-miss",
    ),
  ).toEqual([]);
  const both = template(requires("a", CFG) + requires("b", { ...CFG, namespace: "shop" }), { objects });
  expect(await findingsOf(both, "near-miss")).toMatchObject([{ severity: "info" }]);
});

raises(
  "never-requested",
  "a template's key",
  (bad) =>
    template(
      requires("config", CFG) +
        composes("a", `spec: {n: {{ getExtraResources . "${bad ? "confg" : "config"}" | toJson | len }} }`),
      { objects },
    ),
  { says: ['"confg"', 'mean "config"'], on: "getExtraResources" },
);
raises(
  "never-requested",
  "another step's key",
  (bad) =>
    pipeline(
      [
        templateStep(requires("cfg", CFG), "first"),
        templateStep(`{{ $c := getExtraResources${bad ? "" : "FromContext"} . "cfg" }}${composes("a")}`),
      ],
      { objects },
    ),
  { says: ['"first" asks'] },
);
raises(
  "never-requested",
  "a key of the context",
  (bad) =>
    pipeline(
      [
        templateStep(requires("config", CFG), "first"),
        templateStep(`{{ $c := getExtraResourcesFromContext . "${bad ? "configs" : "config"}" }}\n${composes("a")}`),
      ],
      { objects },
    ),
  { says: ['"configs"', 'mean "config"'], on: "FromContext" },
);
raises(
  "never-requested",
  "an HCL key",
  (bad) =>
    hcl(`${TEAM}composite status {\n body = { n = length(req.extra_resources.${bad ? "teams" : "team"}) }\n}`, {
      objects: [team()],
    }),
  { says: ['"teams"'], on: "length(" },
);
raises(
  "never-requested",
  "HCL reading a step's own requirement",
  (bad) =>
    pipeline(
      [
        {
          ...hclStep(`${bad ? "" : TEAM}composite status {\n body = { n = length(req.extra_resources.team) }\n}`),
          requirements: {
            requiredResources: [{ requirementName: "team", apiVersion: "example.org/v1", kind: "Team", name: "core" }],
          },
        },
      ],
      { objects: [team()] },
    ),
  { says: ['"team"', "requiredResources"] },
);
const CUE_CFG =
  'requirements: config: {apiVersion: "v1", kind: "ConfigMap", matchName: "settings", namespace: "default"}\n';
raises(
  "never-requested",
  "a CUE key",
  (bad) => cue(`${CUE_CFG}status: n: len(input.requiredResources.${bad ? "confg" : "config"})`, { objects }),
  { says: ['"confg"'], on: "status: n" },
);
raises(
  "never-requested",
  "an empty selector",
  (bad) =>
    pipeline(
      [
        environmentStep({
          type: "Selector",
          selector: { matchLabels: bad ? [] : [{ key: "a", type: "Value", value: "b" }] },
        }),
      ],
      { objects: [config("prod", { labels: { a: "b" } })] },
    ),
  { says: ["environment-config-0"] },
);

raises(
  "unstable-requirements",
  "asking only until it arrives",
  (bad) =>
    template(`{{ if ${bad ? 'not (getExtraResources . "cfg")' : "true"} }}\n${requires("cfg", CFG)}{{ end }}\n`, {
      objects,
    }),
  { severity: "error", says: ['"cfg"', "cycle"], on: "cfg:" },
);
raises(
  "unstable-requirements",
  "an HCL condition",
  (bad) =>
    hcl(TEAM.replace("{\n", `{\n condition = ${bad ? "!can(req.extra_resources.team[0])" : "true"}\n`), {
      objects: [team()],
    }),
  { severity: "error", says: ['"team"', "cycle"] },
);

raises(
  "cuefn-two-pass",
  "a chain",
  (bad) =>
    cue(
      `${CUE_CFG}input: requiredResources: config: [...]\n${bad ? "for c in input.requiredResources.config {" : "{"}\nrequirements: next: {apiVersion: "v1", kind: "ConfigMap", matchName: "other", namespace: "default"}\n}`,
      { objects },
    ),
  { severity: "info", says: ['"next"'], on: "next" },
);

const cluster = (settings) => ({ objects, settings: { world: "cluster", ...settings } });
raises(
  "missing-capability",
  "a namespace on v1.20",
  (bad) => template(requires("cfg", CFG), cluster({ crossplane: bad ? "v1.20" : "v2.3" })),
  { says: ['"cfg"', "v1.20"] },
);
raises(
  "missing-capability",
  "the cache inside the loop",
  (bad) =>
    template(
      requires("cfg", { ...MAP, matchLabels: { tier: "gold" } }),
      cluster({ crossplane: "v1.20", controller: { responseCache: bad } }),
    ),
  { says: ["response cache", '"cfg"'] },
);
raises(
  "needs-rbac",
  "a denied kind",
  (bad) => template(requires("cfg", CFG), cluster({ deny: [bad ? MAP : { ...MAP, kind: "Secret" }] })),
  { severity: "error", says: ["ConfigMap"], on: "cfg:" },
);
raises("needs-rbac", "a kind beyond the defaults", (bad) => template(composes("a", "", bad ? "Widget" : "ConfigMap")), {
  severity: "info",
  says: ["Widget.example.org"],
});
const timeline = [{ at: "10s", apply: { ...objects[0], data: { size: "m" } } }];
raises(
  "not-watched",
  "a change on v2.3",
  (bad) => template(requires("cfg", CFG), cluster({ crossplane: bad ? "v2.3" : "v2.4", timeline })),
  { says: ["default/settings", "10s", "v2.3"] },
);

const zones = ["a", "b"].map((name) => object("Zone", name, { namespace: "" }));
const ZONES = requires("zones", { apiVersion: "example.org/v1", kind: "Zone" });
raises(
  "order-dependent",
  "a template's first match",
  (bad) =>
    template(
      `${ZONES}{{ with getExtraResources . "zones" }}\n${composes("db", `spec: {zone: {{ ${bad ? "(first .).resource.metadata.name" : "len ."} }} }`)}{{ end }}`,
      { objects: zones },
    ),
  { says: ['"zones"', '"db"'] },
);
raises(
  "order-dependent",
  "HCL's first match",
  (bad) =>
    hcl(
      `requirement zones {\n select {\n apiVersion = "example.org/v1"\n kind = "Zone"\n matchLabels = {}\n }\n}\ncomposite status {\n body = { zone = ${bad ? "req.extra_resources.zones[0].metadata.name" : "length(req.extra_resources.zones)"} }\n}`,
      { objects: zones },
    ),
  { says: ['"zones"'] },
);
raises(
  "order-dependent",
  "a random value",
  (bad) => template(composes("db", `spec: {password: "{{ ${bad ? "randAlpha 8" : "8"} }}"}`)),
  { severity: "info", says: ["randAlpha", '"db"'], on: "password" },
);
raises(
  "order-dependent",
  "a map's keys",
  (bad) =>
    template(composes("db", `spec: {keys: {{ dict "a" 1 "b" 2 | keys ${bad ? "" : "| sortAlpha "}| toJson }} }`)),
  { says: ["sortAlpha"] },
);

raises(
  "ignored-input",
  "function-extra-resources' shape",
  (bad) =>
    pipeline(
      [
        extraStep({ into: "cfg", ...MAP, namespace: "default", ref: { name: "settings" } }),
        templateStep(
          `{{ $c := ${bad ? "getExtraResourcesFromContext ." : 'index .context "apiextensions.crossplane.io/extra-resources"'} "cfg" }}\n${composes("a")}`,
        ),
      ],
      { objects },
    ),
  { says: ['"cfg"', "plain list"], on: "FromContext" },
);
raises(
  "ignored-input",
  "objects that nobody asks for",
  (bad) => template(bad ? composes("a") : requires("cfg", CFG), { objects }),
  { severity: "info", says: ["default/settings"] },
);

raises(
  "stuck",
  "a template that needs its own lookup",
  (bad) =>
    template(
      `${requires("cfg", CFG)}${bad ? "" : '{{ if getExtraResources . "cfg" }}'}\n${composes("a", 'spec: {size: {{ (index (getExtraResources . "cfg") 0).resource.data.size }} }')}${bad ? "" : "{{ end }}"}`,
      { objects },
    ),
  { severity: "error", says: ['"cfg"', "first pass"], on: "index" },
);
raises(
  "stuck",
  "CUE that needs its own lookup",
  (bad) =>
    cue(
      `${CUE_CFG}status: size: ${bad ? "input.requiredResources.config[0].data.size" : "len(input.requiredResources.config)"}`,
      { objects },
    ),
  { severity: "error", says: ['"config"'], on: "status: size" },
);
raises(
  "stuck",
  "HCL once its resource exists",
  (bad) =>
    hcl(
      `${TEAM}resource a {\n body = { apiVersion = "v1", kind = "ConfigMap", data = { team = ${bad ? "req.extra_resources.team[0].metadata.name" : 'try(req.extra_resources.team[0].metadata.name, "")'} } }\n}`,
      { objects: [team()], settings: { world: "cluster" } },
    ),
  { severity: "error", says: ['"team"', "try()"] },
);
raises(
  "stuck",
  "looking up what the pipeline composes",
  (bad) =>
    pipeline(
      [
        templateStep(composes("own", "  name: settings", "ConfigMap")),
        extraStep({ into: "cfg", ...MAP, namespace: "default", ref: { name: "settings" } }),
      ],
      { objects: bad ? [] : objects },
    ),
  { severity: "error", says: ['"own"', '"cfg"'] },
);
raises(
  "stuck",
  "a label from the XR's status",
  (bad) =>
    pipeline([
      extraStep({
        into: "cfg",
        ...MAP,
        type: "Selector",
        selector: { matchLabels: [{ key: "a", valueFromFieldPath: bad ? "status.id" : "spec.size" }] },
      }),
    ]),
  { severity: "error", says: ["status.id"] },
);

raises(
  "stuck",
  "a lookup, through a variable",
  (bad) =>
    template(
      `${requires("cfg", CFG)}{{ $found := getExtraResources . "cfg" }}\n{{ $one := ${bad ? "index $found 0" : "$found"} }}\n`,
      { objects },
    ),
  { severity: "error", says: ['"cfg"'], on: "index" },
);
