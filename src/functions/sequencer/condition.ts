import type { RunFunctionRequest } from "../../protocol/messages.ts";

const PREFIXES = { parse: "cannot parse CEL condition", check: "cannot type-check CEL condition" };

/** A rule's condition, or the cause that upstream gives when it has no value. */
export async function evaluateCondition(condition: string, request: RunFunctionRequest): Promise<boolean | string> {
  const { compileOverRequest } = await import("../cel/programs.ts");
  const program = compileOverRequest(condition);
  if ("error" in program) return `${PREFIXES[program.stage]}: ${program.error}`;
  if (program.type !== "bool" && program.type !== "dyn") return `CEL condition must return bool, got ${program.type}`;
  const result = program.run(request);
  if ("error" in result) return `cannot evaluate CEL condition: ${result.error}`;
  return typeof result.value === "boolean" ? result.value : "CEL condition result is not bool";
}
