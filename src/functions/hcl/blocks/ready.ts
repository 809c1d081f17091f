import { own } from "../../../kube/json.ts";
import { Ready } from "../../../protocol/messages.ts";
import type { Evaluation } from "../evaluation.ts";
import { checkGrammar, fail, stringOf } from "../failure.ts";
import { requiredAttribute } from "../language/grammar.ts";
import type { Block } from "../language/messages.ts";
import type { Scope } from "../scope.ts";
import { defer, detailLines, isIncomplete } from "./defer.ts";
import { open } from "./open.ts";

const VALUES = { READY_FALSE: Ready.FALSE, READY_TRUE: Ready.TRUE, READY_UNSPECIFIED: Ready.UNSPECIFIED };

/** Undefined when the block is deferred. */
export function runReady(evaluation: Evaluation, scope: Scope, block: Block): Ready | undefined {
  checkGrammar(block);
  const name = scope.resource ?? "";
  const value = requiredAttribute(block, "value");
  const opened = open(evaluation, scope, block, { attributes: [value] });
  const outcome = opened.outcomeOf(value);
  if (isIncomplete(outcome)) {
    // Upstream lists the errors of the block's locals here, and not those of its value.
    const lines = detailLines(opened.localWarnings);
    defer(evaluation, { type: "resource-ready", name, block, opened }, value, outcome, { lines });
    return undefined;
  }
  const text =
    stringOf(outcome, value.valueRange) ??
    fail(`attribute "value" not a string in ready block for ${name}`, value.valueRange);
  const choices = Object.keys(VALUES).join(", ");
  const invalid = `attribute "value" does not have a valid value in ready block for ${name}, must be one of "${choices}"`;
  return own(VALUES, text) ?? fail(invalid, value.valueRange);
}
