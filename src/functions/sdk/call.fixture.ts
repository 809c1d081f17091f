import { isObject } from "../../kube/json.ts";
import { parseYaml, readYaml } from "../../kube/yaml/read.ts";
import { requestFromJson, responseToJson } from "../../protocol/json.ts";
import type { RunFunctionRequestJson, RunFunctionResponseJson } from "../../protocol/messages.ts";
import type { Notes } from "../../trace/notes.ts";
import type { Implementation, StepEnvironment } from "../definition.ts";

interface Called {
  readonly response?: RunFunctionResponseJson;
  readonly error?: string;
  readonly notes: Notes;
  readonly messages: readonly (string | undefined)[];
}

function frozen<T>(value: T): T {
  if (typeof value !== "object" || value === null || value instanceof Uint8Array) return value;
  for (const part of Object.values(value)) frozen(part);
  return Object.freeze(value);
}

/** Calls a function that needs no language, with its input as YAML. The request is frozen, so changing it throws. */
export async function call(
  implementation: Implementation,
  inputYaml: string,
  request: RunFunctionRequestJson = {},
): Promise<Called> {
  const [locator] = readYaml("input.yaml", inputYaml);
  const input = parseYaml(inputYaml);
  if (!locator || !isObject(input)) throw new Error("The input must be a YAML mapping");
  const environment: StepEnvironment = {
    input: locator,
    get scenario(): never {
      throw new Error("This function must not read the scenario");
    },
    get languages(): never {
      throw new Error("This function must not load a language");
    },
    flags: [],
  };
  const message = frozen({ ...requestFromJson(request), input });
  const { response, error, notes = {} } = await implementation.create(environment)(message, { now: 0, seed: 1 });
  const messages = response?.results.map((result) => result.message) ?? [];
  return { response: response && responseToJson(response), error, notes, messages };
}
