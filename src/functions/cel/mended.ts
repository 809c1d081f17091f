import { CelScalar, celFunc, isCelError, isCelMap, mapType, parse, run } from "@bufbuild/cel";
import type { Expr } from "./checker.ts";

const { BOOL, DYN, STRING } = CelScalar;
const HAS_KEY = "hasKey";

/** The library takes a key whose value is null for an absent one, and has `matches` only as a method. */
export const MENDED_FUNCTIONS = [
  celFunc("@in", [STRING, mapType(DYN, DYN)], BOOL, (key, map) => map.get(key) !== undefined),
  celFunc(HAS_KEY, [STRING, DYN], BOOL, (key, map) => isCelMap(map) && map.get(key) !== undefined),
  celFunc("matches", [STRING, STRING], BOOL, (text, pattern) => {
    const result = run("text.matches(pattern)", { text, pattern });
    if (isCelError(result)) throw result;
    return result === true;
  }),
];

/** Turns `has(map.key)` into a call of the mended function. */
export function mendKeyTest(test: Expr): void {
  if (test.exprKind.case !== "selectExpr") return;
  const { operand, field } = test.exprKind.value;
  const call = parse(`${HAS_KEY}(${JSON.stringify(field)})`).expr?.exprKind;
  if (call?.case !== "callExpr" || operand === undefined) return;
  call.value.args.push(operand);
  test.exprKind = call;
}
