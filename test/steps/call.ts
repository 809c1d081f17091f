import { bindStep } from "../../src/functions/binding.ts";
import { requestFromJson, responseToJson } from "../../src/protocol/json.ts";
import { loadScenario } from "../../src/scenario/load.ts";
import { languages } from "../languages.ts";

const XR = { apiVersion: "example.org/v1", kind: "App", metadata: { name: "shop" }, spec: { size: 3 } };

/** The line of composition.yaml on which a step's input starts. */
export const INPUT_LINE = 11;

export const indent = (text, spaces) => text.replace(/^(?=.)/gm, " ".repeat(spaces));

/** A built-in function, bound to a one-step scenario whose input is this YAML. */
export async function stepOf(name, input, { files = {}, flags = undefined } = {}) {
  const composition = [
    "apiVersion: apiextensions.crossplane.io/v1",
    "kind: Composition",
    "metadata: {name: app}",
    "spec:",
    "  compositeTypeRef: {apiVersion: example.org/v1, kind: App}",
    "  mode: Pipeline",
    "  pipeline:",
    "  - step: only",
    `    functionRef: {name: ${name}}`,
    ...(input ? ["    input:", indent(input, 6)] : []),
  ].join("\n");
  const all = { "xr.yaml": JSON.stringify(XR), "composition.yaml": `${composition}\n`, ...files };
  const { scenario, problem } = loadScenario(new Map(Object.entries(all)));
  if (problem) throw new Error(problem.message);
  const { implementation, environment } = await bindStep(scenario, undefined, "only", languages);
  const requestOf = (json) =>
    requestFromJson({
      desired: {},
      ...json,
      observed: { composite: { resource: XR }, ...json.observed },
      input: scenario.compositions[0].object.spec.pipeline[0].input ?? {},
    });
  const run = implementation.create({ ...environment, flags: flags ?? environment.flags });
  return {
    /** Calls it with a request in protobuf JSON. */
    async call(json = {}, moment = { now: Date.UTC(2024, 0, 1), seed: 1 }) {
      const { response, error, notes } = await run(requestOf(json), moment);
      const answer = response && responseToJson(response);
      return { ...answer, error, notes, messages: answer?.results?.map(({ message }) => message) ?? [] };
    },
    evaluate: (expression) => implementation.evaluate(expression, environment, requestOf({}), { now: 0, seed: 1 }),
  };
}
