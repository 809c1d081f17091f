import { quote } from "../../kube/go-string.ts";
import { checkGrammar, type Fault, fail, failOn, fault } from "./failure.ts";
import { attributeOf, blocksOf, requiredAttribute } from "./language/grammar.ts";
import type { Block, Body, CallSite, UserFunction } from "./language/messages.ts";
import { planLocals } from "./locals.ts";

const IDENTIFIER = /^[a-zA-Z_][\w-]*$/;

interface Declarations {
  readonly functions: readonly UserFunction[];
  /** Bad references in the functions' bodies, which upstream reports together. */
  readonly faults: readonly Fault[];
}

export function declareFunctions(top: Body): Declarations {
  const declared = new Map<string, { readonly block: Block; readonly definition: UserFunction }>();
  for (const block of blocksOf(top, "function")) {
    const definition = define(block);
    if (declared.has(block.label)) fail("duplicate function declaration", block.header, block.label);
    declared.set(block.label, { block, definition });
  }
  const faults = [...declared.values()].flatMap(({ block, definition }) => {
    const { references = [], calls = [] } = requiredAttribute(block, "body");
    const names = new Set([...definition.arguments, ...definition.locals].map(({ name }) => name));
    return [
      ...references
        .filter(({ path }) => !names.has(path[0]))
        .map(({ path, range }) => fault(`function ${block.label}: reference to non-existent variable`, range, path[0])),
      ...calls.flatMap((call) => (call.name === "invoke" ? checkInvocation(call, declared) : [])),
    ];
  });
  return { functions: [...declared.values()].map(({ definition }) => definition), faults };
}

function define(block: Block): UserFunction {
  checkGrammar(block);
  const name = block.label;
  if (!IDENTIFIER.test(name)) fail(`function ${quote(name)} : name must be an identifier`, block.labelRange);
  checkDescription(block, `function ${name}`);

  const parameters = new Map<string, UserFunction["arguments"][number]>();
  for (const arg of blocksOf(block, "arg")) {
    const parameter = defineArgument(name, arg);
    if (parameters.has(arg.label)) fail(`function ${name}: duplicate definition of argument`, arg.header, arg.label);
    parameters.set(arg.label, parameter);
  }
  const { order, cycles } = planLocals(block, (variable) => parameters.has(variable));
  failOn(cycles);
  return {
    name,
    arguments: [...parameters.values()],
    locals: order.map((local) => ({ name: local.name, expression: local.expression })),
    body: requiredAttribute(block, "body").expression,
  };
}

function defineArgument(owner: string, arg: Block): UserFunction["arguments"][number] {
  checkGrammar(arg);
  const subject = `function ${quote(owner)}, arg ${quote(arg.label)}`;
  if (!IDENTIFIER.test(arg.label)) fail(`${subject} : name must be an identifier`, arg.labelRange);
  checkDescription(arg, subject);
  const fallback = attributeOf(arg, "default");
  if (fallback?.constant?.unknown) {
    fail(`function ${quote(owner)}, args ${quote(arg.label)}: default is not a constant`, fallback.range);
  }
  failOn(fallback?.constant?.diagnostics);
  return { name: arg.label, default: fallback?.expression };
}

function checkDescription(block: Block, subject: string): void {
  const description = attributeOf(block, "description");
  if (description && typeof description.constant?.value !== "string") {
    fail(`${subject} : description is not a constant string`, description.range);
  }
  failOn(description?.constant?.diagnostics);
}

function checkInvocation(call: CallSite, declared: ReadonlyMap<string, unknown>): Fault[] {
  if (call.arguments !== 2) {
    const detail = `want 2, got ${call.arguments}`;
    return [fault("user function invocation has incorrect number of arguments", call.range, detail)];
  }
  if (call.first === undefined) return [fault("user function invocation is not via a static string", call.firstRange)];
  if (declared.has(call.first)) return [];
  return [fault(`invoke called on unknown function: ${quote(call.first)}`, call.firstRange)];
}
