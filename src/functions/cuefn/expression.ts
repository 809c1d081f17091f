import type { Evaluated } from "../definition.ts";
import { payloadJson } from "./inputs.ts";
import type { Build } from "./modules.ts";
import type { Rendered } from "./render.ts";
import { summarise } from "./summary.ts";

/** Evaluates an expression as if it were a field of `out` in that render. That works even if the render failed. */
export function evaluateExpression({ module }: Build, { payload, error }: Rendered, text: string): Evaluated {
  if (!module || !payload) return { error: error?.message ?? "" };
  module.fillInput(payloadJson(payload));
  const answer = module.evaluate("out", text);
  if (answer.failure) return { error: summarise(answer.failure) };
  return answer.value === undefined ? { text: answer.text ?? "" } : { value: answer.value };
}
