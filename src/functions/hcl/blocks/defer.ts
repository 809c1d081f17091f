import { type Evaluation, warn } from "../evaluation.ts";
import { Failure, type Fault, placeless, printDiagnostic } from "../failure.ts";
import { attributeOf } from "../language/grammar.ts";
import type { Attribute, Block, Diagnostic, HclRange, Outcome } from "../language/messages.ts";
import type { Opened } from "./open.ts";

/** A block, and the type and name by which upstream reports it. */
export interface Subject {
  readonly type: string;
  readonly name: string;
  readonly block: Block;
  readonly opened: Opened;
}

const PRINTED_BOOL = "{{{} %!s(cty.primitiveTypeKind=66)}}";

export function isIncomplete(outcome: Outcome): boolean {
  return outcome.unknown === true || outcome.diagnostics !== undefined;
}

export function detailLines(diagnostics: readonly Diagnostic[] = []): string[] {
  return diagnostics.map((each) => (each.source ? `${each.source}, ` : "") + printDiagnostic(each));
}

/** Tells the debugger, and not the response, that a block was left out. */
export function omit(
  evaluation: Evaluation,
  { type, name, block, opened }: Subject,
  attribute: Attribute,
  { missing }: Pick<Outcome, "missing">,
  cause: "deferred" | "guard" = "deferred",
): void {
  evaluation.omissions.push({
    cause,
    type,
    name,
    block,
    attribute,
    missing,
    conjuncts: opened.conjuncts,
    resource: opened.scope.resource,
  });
}

/** Drops a block whose attribute is incomplete. The errors become warnings. */
export function defer(
  evaluation: Evaluation,
  subject: Subject,
  attribute: Attribute,
  outcome: Outcome,
  report: { readonly range?: HclRange; readonly lines?: readonly string[] } = {},
): void {
  const { range = attribute.valueRange, lines = detailLines(outcome.diagnostics) } = report;
  evaluation.discards.push({ type: subject.type, name: subject.name, reason: "incomplete", range, lines });
  warn(evaluation, outcome.diagnostics);
  omit(evaluation, subject, attribute, outcome);
}

/** Whether the block has no condition, or a true one. `wrap` gives what follows the fault of one that is no bool. */
export function admits(evaluation: Evaluation, subject: Subject, wrap: (at: HclRange) => Fault[]): boolean {
  const condition = attributeOf(subject.block, "condition");
  const outcome = subject.opened.guard;
  if (!condition || !outcome) return true;
  if (isIncomplete(outcome)) {
    defer(evaluation, subject, condition, outcome, { range: condition.range });
    // Upstream collects these twice, which shows in the count of a later failure.
    warn(evaluation, outcome.diagnostics);
    return false;
  }
  if (outcome.type !== "bool") {
    const mismatch = placeless(`got type ${outcome.printedType}, expected ${PRINTED_BOOL}`, condition.valueRange);
    const explanation = `A condition must be true or false, not ${outcome.value === null ? "null" : `of type ${outcome.type}`}`;
    throw new Failure([{ ...mismatch, explanation }, ...wrap(condition.valueRange)]);
  }
  if (outcome.value !== true) omit(evaluation, subject, condition, {}, "guard");
  return outcome.value === true;
}
