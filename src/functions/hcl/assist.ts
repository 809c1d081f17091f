import type { Evaluator } from "../../languages/evaluator.ts";
import type { RunFunctionRequest } from "../../protocol/messages.ts";
import { parseTxtar } from "../../scenario/txtar.ts";
import type { Evaluated } from "../definition.ts";
import { open } from "./blocks/open.ts";
import type { Evaluation } from "./evaluation.ts";
import { Failure } from "./failure.ts";
import type { HclBinary, ParsedFile } from "./language/binary.ts";
import type { Outcome } from "./language/messages.ts";
import { parseModule } from "./module.ts";
import { plainly } from "./notes/errors.ts";
import { begin, link } from "./run.ts";
import { ROOT_SCOPE, type Scope } from "./scope.ts";

/** Evaluates an expression at the module's top level. While the module is broken, it still has `req`. */
export function evaluateExpression(
  binary: HclBinary,
  text: string,
  hcl: string,
  request: RunFunctionRequest,
): Evaluated {
  const evaluation = begin(binary, request);
  // No txtar section can have an empty name.
  const expression = binary.parse("expression", "", text);
  const scope = topScope(evaluation, hcl, expression);
  const expressions = expression.attributes.map((attribute) => attribute.expression);
  const { outcomes, panic } = binary.enter({ parent: scope.id, expressions });
  binary.end();
  const [outcome] = outcomes ?? [];
  if (outcome) return answer(outcome);
  return { error: panic ?? (expression.syntaxErrors ?? []).slice(0, 1).map(plainly).join("") };
}

function topScope(evaluation: Evaluation, hcl: string, expression: ParsedFile): Scope {
  try {
    const { files, top } = parseModule(evaluation.binary, parseTxtar(hcl).sections);
    link(evaluation, { files: [...files, expression], top });
    return open(evaluation, ROOT_SCOPE, top).scope;
  } catch (cause) {
    if (!(cause instanceof Failure)) throw cause;
    return ROOT_SCOPE;
  }
}

function answer({ value, unknown, diagnostics, missing = [] }: Outcome): Evaluated {
  if (diagnostics) return { error: [...new Set(diagnostics.map(plainly))].join("\n") };
  if (!unknown) return value === undefined ? { text: "(holds an infinite number)" } : { value };
  const causes = new Set(missing.map(({ text, problem }) => (problem ? `${text} (${problem})` : text)));
  return { text: causes.size > 0 ? `(unknown: it waits for ${[...causes].join(", ")})` : "(unknown)" };
}

/** Formats a file, or each section of an archive. */
export function formatHcl(evaluator: Evaluator, text: string): string | undefined {
  const format = (code: string): string | undefined => evaluator.call<string | null>("format", code) ?? undefined;
  const { comment, sections } = parseTxtar(text);
  if (sections.length === 0) return format(text);
  let archive = comment;
  for (const section of sections) {
    const formatted = format(section.text);
    if (formatted === undefined) return undefined;
    archive += `-- ${section.name} --\n${formatted}`;
  }
  return archive;
}
