import type { RunFunctionRequest } from "../../protocol/messages.ts";
import type { Evaluated } from "../definition.ts";
import { inputsOf, payloadJson, payloadOf } from "./inputs.ts";
import type { Build } from "./modules.ts";
import { declaredInput, render, seeded } from "./render.ts";
import { summarise } from "./summary.ts";

/** Evaluates an expression as if it were a field of `out`, seed included. That works even where the render fails. */
export function evaluateExpression(build: Build, ref: string, request: RunFunctionRequest, text: string): Evaluated {
  const { module, failure: unbuilt } = build;
  if (unbuilt) return { error: `The module does not build: ${summarise(unbuilt)}` };
  const { observes, error } = declaredInput(module);
  if (error) return { error: error.message };
  const inputs = inputsOf(request);
  const { seededEmpty } = render(build, ref, inputs);
  module.fill("out.input", payloadJson(payloadOf(seeded(inputs, seededEmpty), observes)));
  const answer = module.evaluate("out", text);
  if (answer.failure) return { error: summarise(answer.failure) };
  return answer.value === undefined ? { text: answer.text ?? "" } : { value: answer.value };
}
