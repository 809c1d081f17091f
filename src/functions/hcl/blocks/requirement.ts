import { create } from "@bufbuild/protobuf";
import { quote } from "../../../kube/go-string.ts";
import { isObject, mapValues, objectAt } from "../../../kube/json.ts";
import { sortedEntries } from "../../../kube/order.ts";
import { MatchLabelsSchema, type ResourceSelector, ResourceSelectorSchema } from "../../../protocol/messages.ts";
import type { Evaluation } from "../evaluation.ts";
import { checkGrammar, Failure, type Fault, fail, failOn, fault, stringOf } from "../failure.ts";
import { attributeOf, blocksOf, requiredAttribute } from "../language/grammar.ts";
import type { Attribute, Block, Outcome } from "../language/messages.ts";
import type { Scope } from "../scope.ts";
import { admits, defer, type Subject } from "./defer.ts";
import { dropWarnings, open } from "./open.ts";

interface Selection {
  readonly block: Block;
  readonly attributes: readonly [apiVersion: Attribute, kind: Attribute, match: Attribute];
}

export function runRequirement(evaluation: Evaluation, scope: Scope, block: Block): void {
  const name = block.label;
  if (evaluation.requirements.has(name)) fail("multiple requirements with name", block.header, name);
  checkGrammar(block);
  const selection = selectionOf(block);
  const opened = open(evaluation, scope, block, { attributes: selection.attributes, trace: true });
  const subject = { type: "requirement", name, block, opened };
  try {
    if (!admits(evaluation, subject, () => [])) return;
    const fields = selection.attributes.map((attribute) => ({
      attribute,
      reads: opened.outcomeOf(attribute).reads ?? [],
    }));
    evaluation.requirements.set(name, { selector: select(evaluation, subject, selection), block, fields });
  } catch (cause) {
    dropWarnings(evaluation, opened);
    throw cause;
  }
}

/** Constants of the wrong type are refused even when the requirement's condition is false. */
function selectionOf(requirement: Block): Selection {
  const name = requirement.label;
  const [block, second] = blocksOf(requirement, "select");
  if (second) fail("multiple select blocks in requirement", second.header, name);
  if (!block) fail("no select block in requirement", requirement.header, name);
  checkGrammar(block);
  const byName = attributeOf(block, "matchName");
  const byLabels = attributeOf(block, "matchLabels");
  if (byName && byLabels) fail("requirement selector has both matchName and matchLabels", block.header, name);
  const match =
    byName ?? byLabels ?? fail("requirement selector has neither matchName nor matchLabels", block.header, name);
  const attributes = [requiredAttribute(block, "apiVersion"), requiredAttribute(block, "kind"), match] as const;
  failOn(attributes.flatMap((each) => (each.constant?.unknown === undefined ? check(name, each, each.constant) : [])));
  return { block, attributes };
}

function check(requirement: string, attribute: Attribute, outcome: Outcome | undefined): Fault[] {
  const wrong = (what: string, expected: string): Fault =>
    fault(`${what} in requirement selector was not ${expected}`, attribute.valueRange, requirement);
  if (attribute.name !== "matchLabels") {
    const what = attribute.name === "apiVersion" ? "api version" : attribute.name;
    return outcome?.type === "string" ? [] : [wrong(what, "a string")];
  }
  // A map, which is what `tomap` gives, is refused too.
  if (outcome?.type !== "object" || !isObject(outcome.value)) return [wrong("matchLabels", "an object")];
  return sortedEntries(outcome.value)
    .filter(([, value]) => typeof value !== "string")
    .map(([key]) => wrong(`match label ${quote(key)}`, "an string"));
}

function select(evaluation: Evaluation, subject: Subject, { block, attributes }: Selection): ResourceSelector {
  const { outcomeOf } = subject.opened;
  for (const attribute of attributes) {
    const outcome = outcomeOf(attribute);
    if (outcome.unknown) {
      defer(evaluation, subject, attribute, outcome, { range: block.header, lines: [] });
      // Upstream still sends the requirement, with nothing in it.
      return create(ResourceSelectorSchema);
    }
    const [first] = check(subject.name, attribute, outcome);
    if (first) throw new Failure([first]);
  }
  const [apiVersion, kind, match] = attributes;
  const text = (attribute: Attribute): string => stringOf(outcomeOf(attribute), attribute.valueRange) ?? "";
  const labels = mapValues(objectAt(outcomeOf(match).value) ?? {}, String);
  return create(ResourceSelectorSchema, {
    apiVersion: text(apiVersion),
    kind: text(kind),
    match:
      match.name === "matchName"
        ? { case: "matchName", value: text(match) }
        : { case: "matchLabels", value: { ...create(MatchLabelsSchema), labels } },
  });
}
