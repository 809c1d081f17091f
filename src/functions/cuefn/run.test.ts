import { describe, expect, test } from "vitest";
import { MODULE_FILE, stepOf } from "../../../test/cuefn/step.ts";
import { EvaluatorCrash } from "../../languages/evaluator.ts";

const CONFIG = 'object: {apiVersion: "v1", kind: "ConfigMap"}';
const SELECTOR = '{apiVersion: "v1", kind: "ConfigMap", matchName: "a"}';
const FATAL = 'cannot render CUE module "example.org/app@v0.1.0": ';
const CONTRACT = "github.com/meigma/crossplane-cuefn/contract";

const dependingOn = (path, version) => ({
  "app/cue.mod/module.cue": `${MODULE_FILE}deps: "${path}@v0": {v: "${version}", default: true}\n`,
});

async function statusOf(expression, head = "", files = {}) {
  const step = stepOf(`${head}\nout: {input: {}, resources: {}, status: value: ${expression}}`, files);
  const { response, message } = await step.call();
  return response.desired?.composite?.resource.status.value ?? message;
}

describe("a render that fails", () => {
  test.each([
    ["out: resources: {}", "module has no usable `out.input` field: out: field not found: input"],
    ["out: input: _", "cannot inspect `out.input` fields: out.input: non-concrete value _"],
    ["out: input: {}", "module has no usable `out.resources` field: out: field not found: resources"],
    [
      "out: {input: {}, resources: a: 1}",
      "cannot decode `resources`: out.resources.a: cannot use value 1 (type int) as struct",
    ],
    [
      "out: {input: {}, resources: {}, status: a: int}",
      "`status` did not fully evaluate: out.status.a: incomplete value int",
    ],
    [
      "out: {input: {}, resources: {}, status: 1}",
      "cannot decode `status`: out.status: cannot use value 1 (type int) as struct",
    ],
    [
      "out: {input: {}, requirements: a: kind: 1}",
      "cannot decode `requirements`: out.requirements.a.kind: cannot use value 1 (type int) as string",
    ],
    [
      "out: {input: {}, requirements: a: matchLabels: {}}",
      'requirement "a" must set exactly one of matchName or matchLabels',
    ],
    [
      "out: input: spec: size!: int",
      "inputs do not satisfy module #Spec: out.input.spec.size: field is required but not present",
    ],
  ])("%s", async (code, cause) => {
    const { message, response } = await stepOf(code).call();
    expect(message).toBe(FATAL + cause);
    expect(response).not.toHaveProperty("requirements");
    expect(response).not.toHaveProperty("conditions");
  });

  test.each([
    [{}, /^input field "module" is required$/],
    [{ module: "example.org/app@v0" }, /needs a full version.* is not canonical$/],
    [{ module: "example.org/other@v0.1.0" }, /module "example.org\/other@v0.1.0" not found in registry/],
    [{ module: "example.org/app@v0.1.0", expectedDigest: "sha256:12" }, /invalid checksum digest length$/],
  ])("input %j", async (input, expected) => {
    const { message, notes } = await stepOf("out: {input: {}, resources: {}}").call({ input });
    expect(message).toMatch(expected);
    expect(notes.errors).toMatchObject([{ range: { file: "composition.yaml", line: 7 } }]);
  });

  test("a number beyond 64 bits", async () => {
    expect(await statusOf("100000000000000000000")).toMatch(/^cannot patch desired .* invalid type: \*big.Int$/);
  });
});

describe("the response", () => {
  test("replaces resources by name and merges status by its top-level keys", async () => {
    const earlier = { resource: { kind: "Secret" }, ready: "READY_TRUE" };
    const composite = { resource: { status: { kept: 1, nested: { old: 1 } } }, ready: "READY_TRUE" };
    const step = stepOf(`out: {input: {}, resources: a: {${CONFIG}, ready: "NotReady"}, status: nested: new: 2}`);
    const { response } = await step.call({ desired: { composite, resources: { a: earlier, b: earlier } } });
    expect(response.desired).toEqual({
      composite: { resource: { apiVersion: "example.org/v1", kind: "App", status: { kept: 1, nested: { new: 2 } } } },
      resources: { a: { resource: { apiVersion: "v1", kind: "ConfigMap" }, ready: "READY_FALSE" }, b: earlier },
    });
  });

  test("warns when Crossplane does not advertise required resources", async () => {
    const { response } = await stepOf(`out: {input: {}, resources: {}, requirements: a: ${SELECTOR}}`).call({
      meta: {},
    });
    expect(response.results.map(({ severity }) => severity)).toEqual(["SEVERITY_WARNING", "SEVERITY_NORMAL"]);
  });

  test("takes __proto__ and constructor for ordinary names", async () => {
    const code = `out: {input: {}, resources: "__proto__": ${CONFIG}, requirements: {"__proto__": ${SELECTOR}, constructor: ${SELECTOR}}}`;
    const { response, notes } = await stepOf(code).call();
    expect(Object.keys(response.desired.resources)).toEqual(["__proto__"]);
    expect(Object.keys(response.requirements.resources)).toEqual(["__proto__", "constructor"]);
    expect(notes.seededEmpty).toEqual(["__proto__", "constructor"]);
  });

  test("spells bytes as base64", async () => {
    expect(await statusOf("'hi'")).toBe("aGk=");
  });
});

describe("imports", () => {
  test("another module of the scenario, and what that one imports", async () => {
    const files = {
      "app/cue.mod/module.cue": `${MODULE_FILE}deps: {"example.org/lib@v0": v: "v0.4.0", "cue.dev/x/k8s.io@v0": v: "v0.7.0"}`,
      "lib/cue.mod/module.cue": `${MODULE_FILE.replace("app", "lib")}deps: "cue.dev/x/k8s.io@v0": {v: "v0.7.0", default: true}`,
      "lib/lib.cue": 'package lib\nimport "cue.dev/x/k8s.io/api/rbac/v1"\nrole: v1.#Role',
    };
    expect(await statusOf("lib.role.apiVersion", 'import "example.org/lib"', files)).toBe(
      "rbac.authorization.k8s.io/v1",
    );
  });

  test("a module that is not here says how to add it", async () => {
    const message = await statusOf("lib.x", 'import "example.org/lib"', dependingOn("example.org/lib", "v0.4.0"));
    expect(message).toContain("does not bundle example.org/lib@v0.4.0: copy that module's folder");
  });

  test("a dependency that nothing imports need not be here", async () => {
    expect(await statusOf("1", "", dependingOn("example.org/lib", "v0.4.0"))).toBe(1);
  });

  test("a bundled module must be in deps, and the note says so", async () => {
    const { notes } = await stepOf(`import "${CONTRACT}"\nout: contract.#Transform`).call();
    expect(notes.errors).toMatchObject([
      { message: expect.stringContaining(`deps: "${CONTRACT}@v0"`), range: { file: "app/app.cue", line: 2 } },
    ]);
  });

  test.each([
    ["v0.1.0", "requiredResources", false],
    ["v0.2.0", "requiredResources", true],
    ["v0.2.0", "observedResources", false],
    ["v0.3.0", "observedResources", true],
  ])("contract %s with %s", async (version, field, allowed) => {
    const code = `import "${CONTRACT}"\nout: contract.#Transform & {input: {spec: {}, ${field}: {}}}`;
    const { message } = await stepOf(code, dependingOn(CONTRACT, version)).call();
    expect(message).toMatch(allowed ? /^rendered 0/ : `out.input.${field}: field not allowed`);
  });

  test("@embed reads the module's other files", async () => {
    const code = `@extern(embed)
package app
_one: _ @embed(file=data/a.yaml)
_all: _ @embed(glob=data/*.txt, type=text)`;
    const files = { "app/embed.cue": code, "app/data/a.yaml": "size: 3\n", "app/data/b.txt": "é".repeat(2000) };
    expect(await statusOf("[_one, _all]", "", files)).toEqual([{ size: 3 }, { "data/b.txt": "é".repeat(2000) }]);
    expect(await statusOf("_one.size", "", { ...files, "app/data/a.yaml": "size: 4\n" })).toBe(4);
    const missing = { ...files, "app/embed.cue": code.replace("a.yaml", "c.yaml") };
    expect(await statusOf("_one", "", missing)).toContain("open data/c.yaml: no such file or directory");
  });
});

test("an edit is seen, and a module still works after many others were built", async () => {
  for (const value of [...Array(12).keys(), 0]) expect(await statusOf(`${value}`)).toBe(value);
});

test("input as deep as a scenario allows comes back whole", async () => {
  const deep = Array.from({ length: 190 }).reduce((inner) => ({ a: inner }), 1);
  const step = stepOf("out: {input: environment: {}, resources: {}, status: input.environment}");
  const { response } = await step.call({ context: { "apiextensions.crossplane.io/environment": deep } });
  expect(response.desired.composite.resource.status).toEqual(deep);
});

test.each([
  [new Error("build panicked: index out of range"), true],
  [new EvaluatorCrash("the CUE evaluator ran out of stack"), false],
])("%s fails the call: %s", async (thrown, failsCall) => {
  const call = () => {
    throw thrown;
  };
  const step = stepOf("out: {}", {}, { load: async () => ({ call }) });
  if (failsCall) expect((await step.call()).notes.errors[0].message).toContain("index out of range");
  else await expect(step.call()).rejects.toBe(thrown);
});
