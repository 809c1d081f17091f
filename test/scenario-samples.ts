import fc from "fast-check";

/** `FUZZ_RUNS=100000` runs the same properties for longer. */
export const FUZZ = { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 200) };

export function filesOf(record: Record<string, string>): Map<string, string> {
  return new Map(Object.entries(record));
}

export function object(kind: string, name: string, rest = "", apiVersion = "example.org/v1"): string {
  return `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata:\n  name: ${name}\n${rest}`;
}

export function composition(kind = "App", name = "app", step = ""): string {
  const pipeline = `  pipeline:\n    - step: one\n      functionRef: {name: function-auto-ready}\n${step}`;
  const spec = `spec:\n  compositeTypeRef: {apiVersion: example.org/v1, kind: ${kind}}\n  mode: Pipeline\n${pipeline}`;
  return object("Composition", name, spec, "apiextensions.crossplane.io/v1");
}

export function xrd(kind = "App", claim = "AppClaim"): string {
  const spec = `spec:\n  group: example.org\n  names: {kind: ${kind}}\n  claimNames: {kind: ${claim}}\n  versions: [{name: v1}, {name: v2}]\n`;
  return object("CompositeResourceDefinition", kind.toLowerCase(), spec, "apiextensions.crossplane.io/v1");
}

export function composed(name: string): string {
  return object("Bucket", name, `  annotations: {crossplane.io/composition-resource-name: ${name}}\n`);
}

export const BASIC = { "xr.yaml": object("App", "demo"), "composition.yaml": composition() };

const SHARP = [
  "",
  "\n",
  "\r\n",
  " ",
  "\t",
  "- ",
  ": ",
  "#",
  "'",
  '"',
  "[",
  "]",
  "{",
  "}",
  "{{",
  "&a ",
  "*a",
  "<<: ",
  "|",
  ">",
  "---\n",
  "!!",
  "? ",
  "null",
  "1",
  "\\",
  ",",
  "\0",
  "😀",
  "__proto__",
];

/** The text with a few parts cut out, repeated or replaced by characters that mean something to a parser. */
export function mutated(text: string): fc.Arbitrary<string> {
  const change = fc.tuple(fc.nat(), fc.nat(12), fc.oneof(fc.constantFrom(...SHARP), fc.nat()));
  return fc.array(fc.noBias(change), { minLength: 1, maxLength: 3 }).map((changes) =>
    changes.reduce((result, [position, cut, insert]) => {
      const at = position % (result.length + 1);
      const added = typeof insert === "string" ? insert : text.slice(insert % text.length).slice(0, 30);
      return result.slice(0, at) + added + result.slice(at + cut);
    }, text),
  );
}

const CONFIG = {
  apiVersion: "v1",
  kind: "ConfigMap",
  metadata: { namespace: "default", name: "cfg" },
  data: { size: "large" },
};
const XR = { apiVersion: "example.org/v1", kind: "App", metadata: { namespace: "default", name: "demo" }, spec: {} };
const TEMPLATE = `apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1
kind: ExtraResources
requirements:
  cfg: {apiVersion: v1, kind: ConfigMap, matchName: cfg, namespace: default}
`;

/** Log lines as the inspector's sidecar prints them. Zeros are left out, as in protobuf JSON. */
function call(traceId: string, second: number, meta: object, request: object, answer: object): string[] {
  const timestamp = `2026-01-15T10:30:0${second}Z`;
  const shared = {
    compositionMeta: { compositionName: "app" },
    traceId,
    spanId: JSON.stringify(meta),
    timestamp,
    ...meta,
  };
  const payload = { observed: { composite: { resource: XR } }, ...request };
  return [
    JSON.stringify({ meta: shared, payload, type: "REQUEST" }),
    JSON.stringify({ meta: shared, payload: null, ...answer, type: "RESPONSE" }),
  ];
}

const render = { stepName: "render", functionName: "function-go-templating" };
const input = {
  apiVersion: "gotemplating.fn.crossplane.io/v1beta1",
  kind: "GoTemplate",
  source: "Inline",
  inline: { template: TEMPLATE },
};
const requirements = {
  resources: { cfg: { apiVersion: "v1", kind: "ConfigMap", matchName: "cfg", namespace: "default" } },
};
const delivered = { input, requiredResources: { cfg: { items: [{ resource: CONFIG }] } } };
const desired = { resources: { bucket: { resource: { apiVersion: "example.org/v1", kind: "Bucket" } } } };
const custom = { stepIndex: 1, stepName: "custom", functionName: "function-python" };

/** Three reconciles: one with a pass per iteration, one logged from outside the loop, and one that fails. */
export const INSPECTOR_LOG = `${[
  ...call("a", 0, render, { input }, { payload: { requirements } }),
  ...call("a", 0, { ...render, iteration: 1 }, delivered, { payload: { requirements } }),
  ...call(
    "a",
    1,
    custom,
    {},
    { payload: { desired, results: [{ severity: "SEVERITY_WARNING", message: "careful" }] } },
  ),
  ...call("b", 5, render, { input }, { payload: { requirements } }),
  ...call("b", 5, custom, {}, { payload: { desired } }),
  ...call("c", 9, render, delivered, { error: "it broke" }),
].join("\n")}\n`;
