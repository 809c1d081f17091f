import { expect, test } from "vitest";
import { configMapStep, functionYaml, PYTHON_STEP, scenarioWith, templateStep } from "../../test/pipelines.ts";
import { traceOf } from "../../test/scenarios.ts";
import { handWrittenResponse, skipFunction } from "../scenario/recorded.ts";

const firstReconcile = async (files) => (await traceOf(files, { world: "render" })).reconciles[0];
const named = (name, step) => ({ ...step, functionRef: { name } });

test.each([
  [
    "its package, whatever the registry",
    { step: "s", functionRef: { name: "x" } },
    "r.example:5000/a/function-auto-ready@sha256:0",
    "function-auto-ready",
  ],
  [
    "its input, in an image of the user's own",
    named("x", templateStep("{{/* */}}")),
    "example.org/my-templates:v1",
    "function-go-templating",
  ],
  ["its input, without a Function", named("x", configMapStep()), undefined, "function-patch-and-transform"],
  [
    "the name of a dependency",
    { step: "s", functionRef: { name: "crossplane-contrib-function-auto-ready" } },
    undefined,
    "function-auto-ready",
  ],
])("a step is recognised by %s", async (_, step, image, builtIn) => {
  const functions = image ? { "functions.yaml": functionYaml("x", image) } : {};
  expect((await firstReconcile(scenarioWith([step], functions))).steps[0].builtIn).toBe(builtIn);
});

test("the commands for an unknown function quote a stranger's words", async () => {
  const functions = { "functions.yaml": functionYaml("function-python", "x; touch 'y'") };
  await expect(firstReconcile(scenarioWith([PYTHON_STEP], functions))).rejects.toThrow(
    `9443 'x; touch '\\''y'\\''' --insecure`,
  );
});

test.each([
  [skipFunction, "skipped", ["settings"]],
  [handWrittenResponse, "hand-written", ["example", "settings"]],
])("a stand-in keeps what earlier steps made (%#)", async (standIn, answeredBy, resources) => {
  const { file, text } = standIn("function-python");
  const { steps, composed } = await firstReconcile(scenarioWith([configMapStep(), PYTHON_STEP], { [file]: text }));
  expect(steps[1].passes[0].notes).toEqual({ answeredBy });
  expect(Object.keys(composed).sort()).toEqual(resources);
});

test("a hand-written response with a mistake is an error on its line", async () => {
  const recorded = { "recorded/python.json": '{\n"function": "function-python",\n"response": {"desire": {}}\n}' };
  await expect(firstReconcile(scenarioWith([PYTHON_STEP], recorded))).rejects.toMatchObject({
    message: expect.stringContaining("desire"),
    range: { file: "recorded/python.json", line: 3 },
  });
});
