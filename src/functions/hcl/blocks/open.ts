import { type Path, valueAt } from "../../../kube/json.ts";
import { type Evaluation, warn } from "../evaluation.ts";
import { failOn, panic } from "../failure.ts";
import { attributeOf } from "../language/grammar.ts";
import type { Attribute, Body, Diagnostic, Entered, HclRange, Outcome, SelfField } from "../language/messages.ts";
import { planLocals } from "../locals.ts";
import { declaring, pathInRequest, type Scope } from "../scope.ts";

interface Work {
  readonly self?: readonly SelfField[];
  readonly resource?: string;
  /** Evaluated after the locals, unless the block has a condition that does not hold. */
  readonly attributes?: readonly Attribute[];
  readonly audit?: boolean;
  readonly trace?: boolean;
  readonly loop?: { readonly over: Attribute; readonly name: Attribute };
}

export interface Opened extends Pick<Entered, "guard" | "conjuncts" | "over" | "loopReads" | "members"> {
  readonly scope: Scope;
  /** How many warnings there were before this block. */
  readonly warningsBefore: number;
  readonly localWarnings: readonly Diagnostic[];
  outcomeOf(attribute: Attribute): Outcome;
}

/** Evaluates a block's locals, condition and attributes, all in one call to the binary. */
export function open(
  evaluation: Evaluation,
  parent: Scope,
  body: Body & { readonly range?: HclRange },
  work: Work = {},
): Opened {
  const names = new Map<string, Path | undefined>(work.self ? [["self", undefined]] : []);
  const draft = { id: parent.id, parent, names, resource: work.resource ?? parent.resource };
  const { order, cycles } = planLocals(body, (name) => declaring(draft, name) !== undefined);
  for (const local of order) names.set(local.name, aliasOf(draft, local));
  // The notes share a large part of the request, where the binary would send a copy.
  const shared = order.map(({ name }) => {
    const path = names.get(name);
    return path && valueAt(evaluation.variables.req, ...path);
  });

  const { attributes = [], loop } = work;
  const condition = attributeOf(body, "condition");
  const entered = evaluation.binary.enter({
    parent: parent.id,
    self: work.self,
    locals: order.map((local, i) => ({
      name: local.name,
      expression: local.expression,
      show: shared[i] === undefined && !evaluation.locals.has(local),
    })),
    ...(cycles.length === 0 && {
      guard: condition?.expression,
      expressions: attributes.map(({ expression }) => expression),
      audit: work.audit,
      trace: work.trace,
      loop: loop && { over: loop.over.expression, name: loop.name.expression },
    }),
  });
  if (entered.panic !== undefined) panic(entered.panic, body.range ?? order[0]?.range);

  const scope = { ...draft, id: entered.scope };
  order.forEach((local, i) => {
    const value = shared[i] === undefined ? entered.locals?.[i]?.value : shared[i];
    if (!evaluation.locals.has(local)) evaluation.locals.set(local, { within: body.range, value });
  });
  const isAdmitted = !condition || entered.guard?.value === true;
  const evaluated = [...order, condition, ...(isAdmitted ? [...attributes, loop?.over, loop?.name] : [])];
  for (const attribute of evaluated) if (attribute) noteReads(evaluation, scope, attribute);

  const warningsBefore = evaluation.warnings.length;
  const localWarnings = entered.locals?.flatMap(({ diagnostics = [] }) => diagnostics) ?? [];
  warn(evaluation, localWarnings);
  failOn(cycles);

  const outcomeOf = (attribute: Attribute): Outcome => {
    const outcome = entered.outcomes?.[attributes.indexOf(attribute)];
    if (!outcome) throw new Error(`"${attribute.name}" was not evaluated`);
    return outcome;
  };
  const { guard, conjuncts, over, loopReads, members } = entered;
  return { scope, guard, conjuncts, over, loopReads, members, warningsBefore, localWarnings, outcomeOf };
}

function aliasOf(scope: Scope, { references, valueRange }: Attribute): Path | undefined {
  const [only] = references ?? [];
  return only?.range === valueRange ? pathInRequest(scope, only.path) : undefined;
}

function noteReads(evaluation: Evaluation, scope: Scope, attribute: Attribute): void {
  if (evaluation.reads.has(attribute)) return;
  const reads = (attribute.references ?? []).flatMap((reference) => {
    const path = pathInRequest(scope, reference.path);
    return path ? [{ path, range: reference.range }] : [];
  });
  evaluation.reads.set(attribute, reads);
}

/** Upstream loses the warnings of a block in some of the places where it leaves early. */
export function dropWarnings(evaluation: Evaluation, opened: Opened): void {
  evaluation.warnings.length = opened.warningsBefore;
}
