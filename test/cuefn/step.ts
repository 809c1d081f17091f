import { implementation } from "../../src/functions/cuefn/index.ts";
import type { StepEnvironment } from "../../src/functions/definition.ts";
import type { JsonObject } from "../../src/kube/json.ts";
import { locatorAt } from "../../src/kube/yaml/locator.ts";
import { requestFromJson, responseToJson } from "../../src/protocol/json.ts";
import { loadScenario } from "../../src/scenario/load.ts";
import { languages } from "../languages.ts";

export const MODULE_FILE = 'module: "example.org/app@v0"\nlanguage: version: "v0.16.0"\n';
const XR = "apiVersion: example.org/v1\nkind: App\nmetadata: {name: demo}\nspec: {}\n";
const INPUT = { module: "example.org/app@v0.1.0" };
const MOMENT = { now: 0, seed: 1 };

export function environmentOf(files: Iterable<readonly [string, string]>): StepEnvironment {
  const loaded = loadScenario(new Map(files));
  if (!("scenario" in loaded) || !loaded.scenario) throw new Error(JSON.stringify(loaded));
  return { scenario: loaded.scenario, languages, input: locatorAt({ file: "composition.yaml", line: 7 }) };
}

/** A cuefn step whose module has `code` in app/app.cue, from line 2 on. Requests and responses are protobuf JSON. */
export function stepOf(code: string, files: Record<string, string> = {}, evaluators = languages) {
  const environment = environmentOf(
    Object.entries({
      "xr.yaml": XR,
      "app/cue.mod/module.cue": MODULE_FILE,
      "app/app.cue": `package app\n${code}`,
      ...files,
    }),
  );
  const requestOf = ({ observed = {}, ...fields }: JsonObject) =>
    requestFromJson({
      meta: { capabilities: ["CAPABILITY_REQUIRED_RESOURCES"] },
      input: INPUT,
      observed: { composite: { resource: environment.scenario.xrs[0]?.object ?? {} }, resources: observed },
      ...fields,
    });
  return {
    async call(fields: JsonObject = {}) {
      const request = requestOf(fields);
      const { response, notes } = await implementation.create({ ...environment, languages: evaluators })(
        request,
        MOMENT,
      );
      return { request, response: response && responseToJson(response), message: response?.results[0]?.message, notes };
    },
    evaluate: (text: string, fields: JsonObject = {}) =>
      implementation.evaluate?.(text, environment, requestOf(fields), MOMENT),
    xrd: () => implementation.declaredXrd?.(INPUT, environment),
  };
}
