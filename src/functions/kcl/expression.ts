import { InputError } from "../../kube/source.ts";
import type { RunFunctionRequest } from "../../protocol/messages.ts";
import type { Evaluated, StepEnvironment } from "../definition.ts";
import { decodeInput } from "../sdk/input.ts";
import { compile } from "./compiled.ts";
import { diagnosticsOf } from "./errors.ts";
import { inputSchema, type Spec } from "./input.ts";
import { paramsOf } from "./params.ts";

const MARK = "\u0001";

/**
 * Evaluates at the end of the step's code, where its names are in scope. The value is printed, since the code may
 * decide what the output is. If the code itself fails, the expression is tried alone.
 */
export async function evaluateExpression(
  expression: string,
  environment: StepEnvironment,
  request: RunFunctionRequest,
): Promise<Evaluated> {
  const decoded = decodeInput(inputSchema, request, environment.input);
  if (decoded.error !== undefined) return { error: decoded.error };
  const { spec = {} } = decoded.input;
  const evaluator = await environment.languages.load("kcl");
  const appended = `\nimport json as fixpoint_json\nprint("${MARK}" + fixpoint_json.encode([${expression.trim()}]))\n`;
  const params = paramsOf(request, spec);

  async function attempt(program: Spec, tail?: string): Promise<Evaluated> {
    const { printed, error } = await (await compile(program, environment, evaluator, tail)).run(request, params, 0);
    const [value] = printed.includes(MARK) ? JSON.parse(printed.slice(printed.lastIndexOf(MARK) + 1)) : [];
    if (value !== undefined) return { value };
    return error === undefined || printed.includes(MARK)
      ? { text: "Undefined" }
      : { error: diagnosticsOf(error)[0]?.message ?? error };
  }

  const answer = await attempt(spec, appended);
  if (!("error" in answer)) return answer;
  const alone = await attempt({ source: "\n" }, appended).catch((error: unknown) =>
    error instanceof InputError ? answer : Promise.reject(error),
  );
  return "error" in alone ? answer : alone;
}
