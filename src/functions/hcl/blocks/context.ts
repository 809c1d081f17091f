import type { Evaluation } from "../evaluation.ts";
import { checkGrammar, Failure, fail, failOn, fault, missingPaths, printDiagnostics, stringOf } from "../failure.ts";
import { requiredAttribute } from "../language/grammar.ts";
import type { Block, HclRange, Outcome } from "../language/messages.ts";
import type { Scope } from "../scope.ts";
import { INFINITY } from "./composite.ts";
import { defer, detailLines, isIncomplete, omit } from "./defer.ts";
import { open } from "./open.ts";

export function runContext(evaluation: Evaluation, scope: Scope, block: Block): void {
  checkGrammar(block);
  const key = requiredAttribute(block, "key");
  const value = requiredAttribute(block, "value");
  const opened = open(evaluation, scope, block, { attributes: [key, value] });
  const subject = { type: "context", name: "", block, opened };
  if (isIncomplete(opened.outcomeOf(key))) omit(evaluation, subject, key, opened.outcomeOf(key));
  const name = contextKey(opened.outcomeOf(key), key.valueRange);

  const outcome = opened.outcomeOf(value);
  if (outcome.unknown) {
    // Upstream lists the errors of the block's locals here, and not those of its value.
    defer(evaluation, subject, value, outcome, { lines: detailLines(opened.localWarnings) });
    return;
  }
  failOn(outcome.diagnostics);
  if (outcome.value === undefined) fail("cannot convert value to interface", value.valueRange, INFINITY);
  evaluation.contexts.push({ value: { [name]: outcome.value }, range: value.valueRange });
}

function contextKey(outcome: Outcome, range: HclRange): string {
  const { diagnostics } = outcome;
  const causes = { paths: missingPaths(outcome) };
  if (diagnostics) {
    throw new Failure([
      ...diagnostics,
      { ...fault("unable to evaluate context key", range, printDiagnostics(diagnostics)), causes },
    ]);
  }
  if (outcome.unknown) throw new Failure([{ ...fault("context key is unknown", range), causes }]);
  return stringOf(outcome, range) ?? fail(`context key was not a string, got ${outcome.type}`, range);
}
