import type { Evaluation } from "../evaluation.ts";
import { checkGrammar, Failure, fail, fault, missingPaths, stringOf } from "../failure.ts";
import { attributeOf, blocksOf, requiredAttribute } from "../language/grammar.ts";
import type { Attribute, Block, Outcome } from "../language/messages.ts";
import type { Scope } from "../scope.ts";
import { BASE_NAME_ANNOTATION, INDEX_ANNOTATION } from "../variables.ts";
import { admits, isIncomplete, omit, type Subject } from "./defer.ts";
import { open } from "./open.ts";
import { compose, runNested } from "./resource.ts";

const EACH = new Map([["each", undefined]]);

export function runCollection(evaluation: Evaluation, scope: Scope, block: Block): void {
  checkGrammar(block);
  const base = block.label;
  const [template, second] = blocksOf(block, "template");
  if (second) fail(`multiple template blocks for resource collection ${base}`, second.header);
  if (!template) fail(`no template block for resource collection ${base}`, block.header);
  checkGrammar(template);

  const loop = {
    over: requiredAttribute(block, "for_each"),
    name: attributeOf(block, "name") ?? requiredAttribute(evaluation.defaultName, ""),
  };
  // Upstream never fills in `self.resources` and `self.connections`.
  const self = [{ name: "basename", text: base }, { name: "resources" }, { name: "connections" }];
  const opened = open(evaluation, scope, block, { self, loop });
  const subject = { type: "resources", name: base, block, opened };
  const unable = `unable to evaluate condition for resource collection ${base}`;
  if (!admits(evaluation, subject, () => [fault(unable, block.header)])) return;
  if (opened.over) refuseLoop(evaluation, subject, loop.over, opened.over);

  evaluation.loops.set(template, { attribute: loop.over, reads: opened.loopReads ?? [] });
  opened.members?.forEach((member, index) => {
    const name = memberName(evaluation, subject, loop.name, member.name);
    compose(evaluation, { id: member.scope, parent: opened.scope, names: EACH }, template, name, {
      [BASE_NAME_ANNOTATION]: base,
      [INDEX_ANNOTATION]: `s${String(index).padStart(6, "0")}`,
    });
  });
  runNested(evaluation, opened.scope, block);
}

function refuseLoop(evaluation: Evaluation, subject: Subject, over: Attribute, outcome: Outcome): never {
  const { diagnostics = [] } = outcome;
  const step = diagnostics.length > 0 ? "evaluate for_each" : "extract iterations";
  let cause = `is ${outcome.value === null ? "null" : `a ${outcome.type}`}, not a list, set or map`;
  if (isIncomplete(outcome)) {
    omit(evaluation, subject, over, outcome);
    const first = outcome.missing?.[0];
    cause = first?.problem
      ? `cannot be evaluated: ${first.problem}`
      : `needs ${first?.text ?? "a value"}, which is not there. A for_each cannot be deferred, so the call fails`;
  }
  const last = fault(`unable to ${step} for resource collection ${subject.name}`, over.valueRange);
  const explanation = `The for_each of ${subject.name} ${cause}`;
  // A lookup that found nothing is null, which is no error until it is looped over.
  const paths = outcome.value === null ? subject.opened.loopReads : missingPaths(outcome);
  throw new Failure([...diagnostics, { ...last, explanation, causes: { paths } }]);
}

function memberName(evaluation: Evaluation, subject: Subject, attribute: Attribute, outcome: Outcome): string {
  if (isIncomplete(outcome)) omit(evaluation, subject, attribute, outcome);
  const at = attributeOf(subject.block, "name")?.valueRange ?? subject.block.header;
  if (outcome.diagnostics) {
    const summary = `unable to evaluate name expression for resource collection ${subject.name}`;
    const causes = { paths: missingPaths(outcome) };
    throw new Failure([...outcome.diagnostics, { ...fault(summary, attribute.valueRange), at, causes }]);
  }
  const summary = `name produced from evaluating the name expression for collection ${subject.name} was not a string`;
  return stringOf(outcome, at) ?? fail(summary, attribute.valueRange);
}
