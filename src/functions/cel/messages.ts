import { isObject, valueAt } from "../../kube/json.ts";
import type { Expr } from "./checker.ts";

/** The library's evaluation errors, and cel-go's words for them. */
const RUN_ERRORS: readonly (readonly [RegExp, string])[] = [
  [/^field not found: (.*)$/s, "no such key: $1"],
  [/^index (-?\d+) out of bounds.*$/s, "index out of bounds: $1"],
  [/^found no matching overload for 'size'.*$/s, "no such overload: size"],
  [/^(found no matching overload|type mismatch).*$/s, "no such overload"],
  [/^\w+ divide by zero$/, "division by zero"],
  [/^\w+ modulus by zero$/, "modulus by zero"],
  [/^int overflow.*$/, "integer overflow"],
  [/^uint overflow.*$/, "unsigned integer overflow"],
];

export function runError(message: string): string {
  const known = RUN_ERRORS.find(([pattern]) => pattern.test(message));
  return known ? message.replace(...known) : message;
}

/** An error as cel-go prints it, with the line of the expression and a caret under the place. */
export function sourceError(expression: string, offset: number, message: string): string {
  const before = expression.slice(0, offset).split("\n");
  const column = [...(before.at(-1) ?? "")].length;
  const line = expression.split("\n")[before.length - 1]?.replaceAll("\t", " ");
  return `ERROR: <input>:${before.length}:${column + 1}: ${message}\n | ${line}\n | ${".".repeat(column)}^`;
}

/** cel-go places an operator at its sign, and a call at its opening parenthesis. */
export function offsetOf(
  expression: string,
  expr: Expr | undefined,
  positions: Readonly<Record<string, number>> = {},
): number {
  const offset = positions[String(expr?.id)] ?? 0;
  const kind = expr?.exprKind;
  const isCall =
    kind?.case === "callExpr"
      ? /^[a-z]/i.test(kind.value.function)
      : kind?.case === "selectExpr" && kind.value.testOnly;
  return offset + Math.max(0, expression.slice(offset).search(isCall ? /\(/ : /\S/));
}

/** The two parsers word their errors differently, so this names only the token at which the library's stopped. */
export function syntaxError(expression: string, cause: unknown): string {
  const stopped = isObject(cause) ? valueAt(cause, "location", "start", "offset") : undefined;
  const offset = typeof stopped === "number" ? stopped : 0;
  // Neither function turns on optional values.
  const optional = /^[.[]\?/.exec(expression.slice(offset))?.[0];
  if (optional) return sourceError(expression, offset, `unsupported syntax '${optional}'`);
  // The library steps back to an operator that has no operand.
  if (/^([=!<>]=|&&|\|\||[-+*/%<>?.]|in)\s*$/.test(expression.slice(offset))) {
    return sourceError(expression, expression.length, "Syntax error: mismatched input '<EOF>'");
  }
  const token = /^\s*(\w+|\S)/.exec(expression.slice(offset))?.[1] ?? "<EOF>";
  return sourceError(expression, offset, `Syntax error: mismatched input '${token}'`);
}
