import type { Moment } from "../../protocol/function.ts";
import type { RunFunctionRequest } from "../../protocol/messages.ts";
import type { Evaluated, StepEnvironment } from "../definition.ts";
import { decodeInput } from "../sdk/input.ts";
import { TemplateFault } from "./fault.ts";
import { type Input, inputSchema } from "./input.ts";
import { dataOf, jobOf } from "./job.ts";
import { templateOf } from "./sources.ts";

/** A bare pipeline gives its value, and text with actions its output. Both see the template's definitions and variables. */
export async function evaluate(
  expression: string,
  environment: StepEnvironment,
  request: RunFunctionRequest,
  moment: Moment,
): Promise<Evaluated> {
  const { input = {} } = decodeInput(inputSchema, request, environment.input);
  const job = jobOf(textOrNothing(input, environment, request), input, dataOf(request), environment.flags);
  const evaluator = await environment.languages.load("template");
  evaluator.setMoment(moment);
  return evaluator.call<Evaluated>("evaluate", { ...job, seed: moment.seed, expression });
}

function textOrNothing(input: Input, environment: StepEnvironment, request: RunFunctionRequest): string {
  try {
    return templateOf(input, environment, request).text;
  } catch (cause) {
    if (cause instanceof TemplateFault) return "";
    throw cause;
  }
}
