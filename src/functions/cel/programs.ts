import { type CelInput, celEnv, isCelError, parse, plan } from "@bufbuild/cel";
import { create, createRegistry } from "@bufbuild/protobuf";
import { LRUCache } from "lru-cache";
import { isObject, type Json, type JsonObject } from "../../kube/json.ts";
import { ResourceSchema, type RunFunctionRequest, StateSchema } from "../../protocol/messages.ts";
import { Checker, type Declarations } from "./checker.ts";
import { MENDED_FUNCTIONS, mendKeyTest } from "./mended.ts";
import { offsetOf, runError, sourceError, syntaxError } from "./messages.ts";
import { DYN, mapOf, printType, type Type } from "./types.ts";

export type Compiled<Input> =
  | { readonly stage: "parse" | "check"; readonly error: string }
  | { readonly type: string; run(input: Input): { readonly value: unknown } | { readonly error: string } };

const CACHED_PROGRAMS = 200;

const STRING: Type = { name: "string" };
const STATE: Type = { name: StateSchema.typeName };
const RESOURCE: Type = { name: ResourceSchema.typeName };
const STRUCT = mapOf(STRING, DYN);

const declare = (types: Readonly<Record<string, Type>>): ReadonlyMap<string, Type> => new Map(Object.entries(types));

const MESSAGES = new Map([
  [STATE.name, declare({ composite: RESOURCE, resources: mapOf(STRING, RESOURCE) })],
  [
    RESOURCE.name,
    declare({ resource: STRUCT, connection_details: mapOf(STRING, { name: "bytes" }), ready: { name: "int" } }),
  ],
]);

const environment = celEnv({ registry: createRegistry(StateSchema.file), funcs: MENDED_FUNCTIONS });

/** An expression over `object`, as function-auto-ready has them. */
export const compileOverObject = compiler({ object: DYN }, (object: JsonObject) => ({ object: celValue(object) }));

/** An expression over `observed`, `desired` and `context`, as function-sequencer has them. */
export const compileOverRequest = compiler(
  { observed: STATE, desired: STATE, context: STRUCT },
  ({ observed = create(StateSchema), desired = create(StateSchema), context = {} }: RunFunctionRequest) => ({
    observed,
    desired,
    context: celValue(context),
  }),
);

function compiler<Input>(
  variables: Readonly<Record<string, Type>>,
  bind: (input: Input) => Record<string, CelInput>,
): (expression: string) => Compiled<Input> {
  const programs = new LRUCache<string, Compiled<Input>>({
    max: CACHED_PROGRAMS,
    memoMethod: (expression) => compile(expression, { variables: declare(variables), messages: MESSAGES }, bind),
  });
  return (expression) => programs.memo(expression);
}

function compile<Input>(
  expression: string,
  declarations: Declarations,
  bind: (input: Input) => Record<string, CelInput>,
): Compiled<Input> {
  let parsed: ReturnType<typeof parse>;
  try {
    parsed = parse(expression);
  } catch (cause) {
    return { stage: "parse", error: syntaxError(expression, cause) };
  }
  const checker = new Checker(declarations);
  const type = printType(checker.typeOf(parsed.expr));
  if (checker.issues.length > 0) {
    const errors = checker.issues
      .map(({ expr, message }) => ({ offset: offsetOf(expression, expr, parsed.sourceInfo?.positions), message }))
      .sort((a, b) => a.offset - b.offset)
      .map(({ offset, message }) => sourceError(expression, offset, message));
    return { stage: "check", error: errors.join("\n") };
  }
  for (const test of checker.keyTests) mendKeyTest(test);
  const evaluate = plan(environment, parsed);
  return {
    type,
    run(input) {
      const value = evaluate(bind(input));
      return isCelError(value) ? { error: runError(value.message) } : { value };
    },
  };
}

/** Maps, because the library would take a plain object's `constructor` or `$typeName` key for its own. */
function celValue(value: Json): CelInput {
  if (Array.isArray(value)) return value.map(celValue);
  return isObject(value) ? new Map(Object.entries(value).map(([key, item]) => [key, celValue(item)])) : value;
}
