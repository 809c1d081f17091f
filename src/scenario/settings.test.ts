import { expect, it } from "vitest";
import * as z from "zod";
import { BASIC, filesOf } from "../../test/scenario-samples.ts";
import { loadScenario } from "./load.ts";
import { settingsSchema } from "./settings-schema.ts";
import { findTemplates } from "./templates.ts";

const load = (text, overrides) => loadScenario(filesOf({ ...BASIC, "t/a.tmpl": "", "scenario.yaml": text }), overrides);

it("reads every setting, and lets overrides win", () => {
  const text = `crossplane: v2.3
world: render
mounts: {/templates: ./t/}
context: {__proto__: 1}
controller: {responseCache: true, pollInterval: 1m30s}
deny:
until: 1h
timeline:
  - {at: 0, restart: true}
  - {at: 1s, missed: true, delete: {resource: a, xr: n/x}}
  - at: 1s
    apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {gone: null}}
  - {at: 2s, provider: {resource: a, ready: true, connectionDetails: {k: v}}}
`;
  const { settings } = load(text, { world: "cluster" }).scenario;
  expect(settings).toMatchObject({
    crossplane: "v2.3",
    world: "cluster",
    mounts: new Map([["/templates", "t"]]),
    controller: { realtime: true, responseCache: true, pollInterval: 90, syncInterval: 3600 },
    deny: [],
    until: 3600,
    timeline: [
      { at: 0, type: "restart", missed: false },
      { at: 1, type: "deleteComposed", resource: "a", xr: "n/x", missed: true, range: { line: 10 } },
      { type: "apply", document: { object: { data: { gone: null } } } },
      { type: "provider", ready: true, connectionDetails: { k: "v" } },
    ],
  });
  expect(Object.keys(settings.context)).toEqual(["__proto__"]);
});

it.each([
  ["world: render\nwrold: 1", /^2: unknown key "wrold"; the keys are version, crossplane, world/],
  ["version: 2\nnovelty: 1", /^1: this scenario is in format version 2/],
  ["crossplane: 2.4", /^1: crossplane: expected v2.4 or v2.3 or v1.20, but found 2.4$/],
  ["\nuntil: 10", /^2: until: expected a duration with a unit/],
  ["until: 3d", /^1: until: "3d" is not a duration/],
  ["until: -1s", /is negative/],
  ["controller: {pollInterval: 0s}", /longer than 0s/],
  ["use:\n  xr: nope.yaml", /^2: use.xr: the scenario has no file or folder "nope.yaml"$/],
  [
    "timeline:\n- {at: 2s, restart: true}\n- {at: 1s, restart: true}",
    /^3: timeline\[1\].at: 1s is earlier than the event above it, at 2s/,
  ],
  ["timeline:\n- at: 1s", /^2: timeline\[0\]: an event needs one of apply, provider/],
  ["timeline:\n- at: 1s\n  restart: true\n  delete: {resource: a}", /has delete and restart/],
  [
    "timeline:\n- at: 1s\n  provider:\n    resorce: a",
    /^4: timeline\[0\].provider: unknown key "resorce"; the keys are resource, xr/,
  ],
  ["timeline:\n- at: 1s\n  delete: {kind: A}", /^3: .*give either apiVersion, kind and name, or resource/],
  ["timeline:\n- restart: true", /^2: timeline\[0\]: "at" is missing/],
  ["- a", /must be a mapping/],
])("refuses %j on its line", (text, message) => {
  const { range, message: found } = load(text).problem;
  expect(range.file).toBe("scenario.yaml");
  expect(`${range.line}: ${found}`).toMatch(message);
});

it("describes every setting for the editor", () => {
  const { properties } = z.toJSONSchema(settingsSchema, { io: "input" });
  const fields = Object.entries({ ...properties, ...properties.timeline.items.properties });
  expect(fields.filter(([, field]) => !field.description)).toEqual([]);
});

it.each([
  ["/templates/net", { "/templates": "b/net", "/templates/net": "a/net" }, "a/net"],
  ["/templates/x.tmpl", { "/templates/": "b/net" }, "b/net/x.tmpl"],
  ["./a/net/", {}, "a/net"],
  ["/opt/b/net", {}, "b/net"],
  ["/opt/only", {}, "c/only"],
  ["/opt/net", {}, undefined],
  ["/nowhere", {}, undefined],
  ["/mnt/lone", {}, "lone.yaml.tmpl"],
])("finds the templates of %s", (path, mounts, place) => {
  const files = filesOf({ "a/net/x.tmpl": "", "b/net/x.tmpl": "", "c/only/x.tmpl": "", "lone.yaml.tmpl": "" });
  expect(findTemplates(path, files, filesOf(mounts))).toBe(place);
});
