import type { Languages } from "../../languages/evaluator.ts";
import type { RunFunctionRequest } from "../../protocol/messages.ts";
import { compileOverRequest } from "../cel/programs.ts";

const PREFIXES = {
  parse: "cannot parse CEL condition",
  check: "cannot type-check CEL condition",
  plan: "cannot compile CEL condition",
};

/** A rule's condition, or the cause that upstream gives when it has no value. */
export async function evaluateCondition(
  condition: string,
  request: RunFunctionRequest,
  languages: Languages,
): Promise<boolean | string> {
  const program = await compileOverRequest(condition, languages);
  if ("error" in program) return `${PREFIXES[program.stage]}: ${program.error}`;
  if (program.type !== "bool" && program.type !== "dyn") return `CEL condition must return bool, got ${program.type}`;
  const { value, error } = program.run(request);
  if (error !== undefined) return `cannot evaluate CEL condition: ${error}`;
  return value ?? "CEL condition result is not bool";
}
