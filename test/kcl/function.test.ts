import { describe, expect, test } from "vitest";
import { call, meta, resource } from "./step.ts";

const items = (...list) => `items = [\n${list.join("\n")}\n]\n`;
const bucket = (name, rest) => ({ apiVersion: "example.org/v1", kind: "Bucket", metadata: { name }, ...rest });
const earlier = {
  desired: {
    resources: { a: { resource: bucket("a", { spec: { tags: ["x", "y"], keep: 1 }, other: 1 }), ready: "READY_TRUE" } },
  },
};

describe("the output", () => {
  test.each([
    ["items", items(resource("a"), "None", resource("b")), ["a", "b"]],
    ["one object", resource("a"), ["a"]],
    ["a list", `[${resource("a")}, ${resource("b")}]`, ["a", "b"]],
    ["a stream", `import manifests\nmanifests.yaml_stream([${resource("a")}, ${resource("b")}])`, ["a", "b"]],
    ["nothing", "_a = 1", []],
    ["a resource with no name", items('{apiVersion = "v1", kind = "Pod"}'), [""]],
  ])("may be %s", async (_, source, names) => {
    const { resources = {}, fatal } = await call(source);
    expect([fatal, Object.keys(resources)]).toEqual([undefined, names]);
  });

  test.each([
    ["items = {a = 1}", "expected SequenceNode but got MappingNode"],
    [items(`[${resource("a")}]`), "expected MappingNode but got SequenceNode"],
    [items(resource("a"), resource("a")), 'multiple composed resources with name "a" returned: Bucket/a and Bucket/a.'],
    [
      items(resource("a", 'metadata.annotations = {"krm.kcl.dev/ready" = "yes"}')),
      'annotation value "yes": must be True, False, or Unspecified',
    ],
    [items(meta("Other", "a = 1")), 'invalid kind "Other" for apiVersion'],
    [items(meta("Context", "a = 1")), "cannot get context resource: data: no such field"],
    [items(meta("Events", 'events = [{event.type = "Loud"}]')), "invalid type Loud, must be one of [Normal, Warning]"],
    [
      items(meta("Conditions", 'conditions = [{condition.type = "Ready"}]')),
      "Ready is a reserved Crossplane Condition",
    ],
    [
      items(meta("Conditions", "conditions = [{condition.status = True}]")),
      "cannot unmarshal bool into Go struct field Condition.condition.status of type v1.ConditionStatus",
    ],
    ["", "invalid function input: spec.source: Required value: kcl source cannot be empty"],
    ['assert False, "no"', "failed to run kcl function pipelines: EvaluationError"],
  ])("%s is fatal", async (source, message) => {
    expect((await call(source)).fatal).toContain(message);
  });

  test("is named and made ready by annotations, which are removed", async () => {
    const annotations = '{"krm.kcl.dev/composition-resource-name" = "b", "krm.kcl.dev/ready" = "True"}';
    expect((await call(items(resource("a", `metadata.annotations = ${annotations}`)))).resources).toEqual({
      b: { resource: { ...bucket("a"), metadata: { name: "a", annotations: {} } }, ready: "READY_TRUE" },
    });
  });
});

test("the params hold the request, in the order of their keys, and the built-in ones win", async () => {
  const source = items(resource("a", 'spec = option("params") | {order = [k for k in option("params").ctx]}'));
  const { resources } = await call(
    { source, params: { mine: 1, oxr: 2 } },
    {
      ...earlier,
      observed: { resources: { a: { resource: bucket("a"), connectionDetails: { key: "dg==" } } } },
      context: { b: 1, 10: 1, 9: 1 },
      requiredResources: { found: { items: [{ resource: bucket("r") }] }, none: {} },
    },
  );
  expect(resources.a.resource.spec).toMatchObject({
    mine: 1,
    oxr: { spec: { size: 2 } },
    dxr: { apiVersion: "example.org/v1", kind: "App" },
    ocds: { a: { Resource: bucket("a"), ConnectionDetails: { key: "dg==" } } },
    dcds: { a: { Ready: "True" } },
    extraResources: {},
    requiredResources: { found: [{ Resource: bucket("r") }], none: [] },
    order: ["10", "9", "b"],
  });
});

describe("targets", () => {
  const patch = items(resource("a", 'spec = {tags = ["z"], empty = [], "b.c" = 1}, metadata.labels = {"d.e" = "f"}'));
  const written = { metadata: { name: "a", labels: { "d.e": "f" } }, spec: { tags: ["z"], empty: [], "b.c": 1 } };
  const patched = bucket("a", { ...written, spec: { tags: ["z", "y"], keep: 1, b: { c: 1 } }, other: 1 });

  test.each([
    ["Default", { resource: bucket("a", written) }],
    ["Unheard", { resource: bucket("a", written) }],
    ["Resources", { resource: bucket("a", { ...written, other: 1 }) }],
    ["PatchDesired", { resource: patched, ready: "READY_TRUE" }],
  ])("%s", async (target, expected) => {
    expect((await call({ source: patch, target }, earlier)).resources.a).toEqual(expected);
  });

  test("PatchResources patches the input's bases, and every patch must match", async () => {
    const base = earlier.desired.resources.a.resource;
    const patching = (name) => call({ source: patch, target: "PatchResources", resources: [{ name, base }] });
    expect((await patching("a")).resources.a).toEqual({ resource: patched });
    expect((await patching("b")).fatal).toContain("failed to match all resources, found 0 / 1 patches");
  });

  test("Default takes only the status from an item of the XR's kind, and XR takes all", async () => {
    const source = items('{**option("params").dxr, spec.size = 3, status.b = 2}');
    const request = { desired: { composite: { resource: { status: { a: 1 } } } } };
    const xr = async (target) => (await call({ source, target }, request)).response.desired.composite.resource;
    const withStatus = { apiVersion: "example.org/v1", kind: "App", status: { a: 1, b: 2 } };
    expect([await xr("Default"), await xr("XR")]).toEqual([withStatus, { ...withStatus, spec: { size: 3 } }]);
  });
});

describe("meta kinds", () => {
  test.each([
    ["ExtraResources", "extraResources", 'matchName = "n", matchNamespace = "s"', { matchName: "n", namespace: "s" }],
    [
      "RequiredResources",
      "resources",
      'name = "n", namespace = "s", matchLabels.a = "b"',
      { matchName: "n", namespace: "s" },
    ],
    ["RequiredResources", "resources", 'matchLabels.a = "b"', { matchLabels: { labels: { a: "b" } } }],
    ["ExtraResources", "extraResources", 'name = "n"', { matchLabels: {} }],
    ["RequiredResources", "resources", 'matchName = "n"', { matchLabels: {} }],
  ])("%s asks in %s with %s", async (kind, field, selector, expected) => {
    const { response } = await call(
      items(meta(kind, `requirements.key = {apiVersion = "v1", kind = "Pod", ${selector}}`)),
    );
    expect(response.requirements).toEqual({ [field]: { key: { apiVersion: "v1", kind: "Pod", ...expected } } });
  });

  test("a condition is set once, unless forced", async () => {
    const entry = (reason, force) =>
      `{force = ${force}, condition = {type = "A", status = "True", reason = "${reason}"}}`;
    const { response } = await call(
      items(meta("Conditions", `conditions = [${entry("a", "False")}, ${entry("b", "False")}, ${entry("c", "True")}]`)),
    );
    expect(response.conditions.map(({ reason }) => reason)).toEqual(["a", "c"]);
  });

  test("a second Events item decodes over the first", async () => {
    const first = meta("Events", 'events = [{event = {type = "Warning", message = "a"}}, {event.message = "b"}]');
    const { response, notes } = await call(items(first, meta("Events", 'events = [{event.message = "c"}]')));
    expect(response.results).toEqual([{ severity: "SEVERITY_WARNING", message: "c", target: "TARGET_COMPOSITE" }]);
    expect(notes.ignored[0].message).toContain("These events are lost");
  });

  test("context is merged, and connection details are decoded as far as they can be", async () => {
    const source = items(
      meta("Context", "data.a.c = 2"),
      meta("CompositeConnectionDetails", 'data = {good = "dg==", bad = "abcd!"}'),
    );
    const { response } = await call(source, { context: { a: { b: 1 }, d: 3 } });
    expect(response.context).toEqual({ a: { b: 1, c: 2 }, d: 3 });
    expect(response.desired.composite.connectionDetails).toEqual({ good: "dg==", bad: "abcd" });
  });
});

test.each([
  [{}, { a: null, given: "none", size: 1 }],
  [{ disableNone: true }, { given: "none", size: 1 }],
  [{ showHidden: true }, { a: null, _b: 1, given: "none", size: 1 }],
  [{ arguments: ["given=x"] }, { a: null, given: "none", size: 1 }],
  [
    { arguments: ["given=x"], vendor: true },
    { a: null, given: "x", size: 1 },
  ],
  [{ settings: ["/etc/kcl.yaml"] }, { a: null, given: "y", size: 1 }],
  [{ overrides: ["_size=5"] }, { a: null, given: "none", size: 5 }],
])("config %j", async (config, spec) => {
  const source = `_size = 1\n${items(resource("a", 'spec = {a = None, _b = 1, given = option("given") or "none", size = _size}'))}`;
  const files = { "kcl.yaml": "kcl_options: [{key: given, value: 'y'}]" };
  expect((await call({ source, config }, { files })).resources.a.resource.spec).toEqual(spec);
});
