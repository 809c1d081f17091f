import { bindStep } from "../functions/binding.ts";
import type { Evaluated } from "../functions/definition.ts";
import { EPOCH } from "../kube/conditions.ts";
import type { Languages } from "../languages/evaluator.ts";
import { requestFromJson } from "../protocol/json.ts";
import { loadScenario } from "../scenario/load.ts";
import type { EvaluateRequest } from "./request.ts";

export async function evaluate(
  { expression, files, composition, step, request, at }: EvaluateRequest,
  languages: Languages,
): Promise<Evaluated> {
  const loaded = loadScenario(files);
  if ("problem" in loaded) return { error: `The files cannot be loaded: ${loaded.problem.message}` };
  const bound = await bindStep(loaded.scenario, composition, step, languages);
  if (!bound?.implementation.evaluate) return { error: `Step ${step} runs no code.` };
  const moment = { now: EPOCH + at * 1000, seed: 0 };
  return bound.implementation.evaluate(expression, bound.environment, requestFromJson(request), moment);
}
