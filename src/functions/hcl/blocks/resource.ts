import { quote } from "../../../kube/go-string.ts";
import { isObject, type Json, type JsonObject, own } from "../../../kube/json.ts";
import type { Composed, Evaluation } from "../evaluation.ts";
import { warn } from "../evaluation.ts";
import { checkGrammar, Failure, fault, missingPaths, panic, placeless } from "../failure.ts";
import { requiredAttribute } from "../language/grammar.ts";
import type { Attribute, Block, Body, Outcome } from "../language/messages.ts";
import type { Scope } from "../scope.ts";
import { runComposite } from "./composite.ts";
import { runContext } from "./context.ts";
import { admits, defer, detailLines, isIncomplete, omit, type Subject } from "./defer.ts";
import { dropWarnings, open } from "./open.ts";
import { runReady } from "./ready.ts";

export function runResource(evaluation: Evaluation, scope: Scope, block: Block): void {
  checkGrammar(block);
  compose(evaluation, scope, block, block.label);
}

/** Renders a `resource` block, or a `template` for one member. */
export function compose(
  evaluation: Evaluation,
  scope: Scope,
  block: Block,
  name: string,
  annotations?: JsonObject,
): void {
  if (evaluation.resources.has(name)) throw new Failure([placeless(`duplicate resource ${quote(name)}`, block.header)]);
  const exists = evaluation.variables.standalone.has(name);
  const self = [
    { name: "name", text: name },
    ...["resource", "connection"].map((field) => ({ name: field, path: exists ? [field, name] : undefined })),
  ];
  const body = requiredAttribute(block, "body");
  const opened = open(evaluation, scope, block, { self, resource: name, attributes: [body], audit: true });
  const subject = { type: "resource", name, block, opened };
  if (!admits(evaluation, subject, (at) => [placeless(`unable to evaluate condition for resource ${name}`, at)])) {
    dropWarnings(evaluation, opened);
    return;
  }

  const outcome = opened.outcomeOf(body);
  if (isIncomplete(outcome)) {
    const unknown = `unknown values: ${outcome.audit?.unknown?.join(", ") ?? ""}`;
    if (exists) failSafe(evaluation, subject, body, outcome, unknown);
    defer(evaluation, subject, body, outcome, { lines: [...detailLines(outcome.diagnostics), unknown] });
    warn(evaluation, outcome.audit?.diagnostics);
    return;
  }

  if (annotations && outcome.value === null) panic("a member's body is null", body.valueRange);
  const resource = annotations ? annotated(outcome.value, annotations) : outcome.value;
  if (!isObject(resource)) {
    const explanation = `The body of ${name} must be an object with finite numbers, and so must its metadata and annotations`;
    const summary = `unable to convert resource body to struct: ${name}`;
    throw new Failure([{ ...fault(summary, body.valueRange), explanation }]);
  }
  const composed: Composed = { resource, block };
  evaluation.resources.set(name, composed);
  runNested(evaluation, opened.scope, block, composed);
}

/** The blocks that follow a resource, or a whole collection. */
export function runNested(evaluation: Evaluation, scope: Scope, body: Body, composed?: Composed): void {
  for (const block of body.blocks) {
    if (block.type === "composite") runComposite(evaluation, scope, block);
    else if (block.type === "context") runContext(evaluation, scope, block);
    else if (block.type === "ready" && composed) composed.ready = runReady(evaluation, scope, block) ?? composed.ready;
  }
}

/** Dropping a resource that exists would delete it, so upstream fails the call instead. */
function failSafe(evaluation: Evaluation, subject: Subject, body: Attribute, outcome: Outcome, unknown: string): never {
  omit(evaluation, subject, body, outcome);
  const causes = [...new Set(outcome.missing?.map(({ text }) => text))].join(", ") || "its body";
  throw new Failure([
    ...(outcome.diagnostics ?? []),
    ...(outcome.audit?.diagnostics ?? []),
    {
      ...fault(`existing resource ${subject.name} could not be evaluated, abort (${unknown})`, body.valueRange),
      at: outcome.missing?.[0]?.range,
      causes: { paths: missingPaths(outcome), self: subject.name },
      explanation: `The resource ${subject.name} already exists, but ${causes} cannot be evaluated, so function-hcl fails the call rather than drop it`,
    },
  ]);
}

function annotated(body: Json | undefined, added: JsonObject): JsonObject | undefined {
  const objectOr = (parent: Json | undefined, key: string): JsonObject | undefined => {
    if (!isObject(parent)) return undefined;
    const child = own(parent, key);
    return child === undefined ? {} : isObject(child) ? child : undefined;
  };
  const metadata = objectOr(body, "metadata");
  const annotations = objectOr(metadata, "annotations");
  if (!isObject(body) || !annotations) return undefined;
  return { ...body, metadata: { ...metadata, annotations: { ...annotations, ...added } } };
}
