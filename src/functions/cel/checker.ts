import type { parse } from "@bufbuild/cel";
import { isFunction, resultType } from "./overloads.ts";
import { BOOL, commonType, compatible, DYN, ERROR, isOpen, listOf, mapOf, printType, type Type } from "./types.ts";

export type Expr = NonNullable<ReturnType<typeof parse>["expr"]>;
type Kind<Case> = Extract<Expr["exprKind"], { case: Case }>["value"];
type Scope = ReadonlyMap<string, Type>;

interface Issue {
  readonly expr: Expr | undefined;
  readonly message: string;
}

export interface Declarations {
  readonly variables: Scope;
  /** The fields of each message type. */
  readonly messages: ReadonlyMap<string, Scope>;
}

const TYPE_NAMES = ["bool", "bytes", "double", "int", "list", "map", "null_type", "string", "type", "uint"];

/** The library evaluates CEL but does not check it, and upstream refuses an expression that does not check. */
export class Checker {
  readonly issues: Issue[] = [];
  /** The uses of `has` that look for a key in a map, and not a field in a message. */
  readonly keyTests: Expr[] = [];
  readonly #declarations: Declarations;

  constructor(declarations: Declarations) {
    this.#declarations = declarations;
  }

  typeOf(expr: Expr | undefined, scope: Scope = this.#declarations.variables): Type {
    if (expr === undefined) return DYN;
    const { exprKind: kind } = expr;
    switch (kind.case) {
      case "constExpr":
        return { name: (kind.value.constantKind.case ?? "").replace(/(64)?Value$/, "") };
      case "identExpr":
        if (TYPE_NAMES.includes(kind.value.name) && !scope.has(kind.value.name)) return { name: "type" };
        return scope.get(kind.value.name) ?? this.#undeclared(expr, kind.value.name);
      case "selectExpr":
        return this.#select(expr, kind.value, scope);
      case "callExpr":
        return this.#call(expr, kind.value, scope);
      case "listExpr":
        return listOf(commonType(kind.value.elements.map((element) => this.typeOf(element, scope))));
      case "structExpr":
        return this.#struct(kind.value, scope);
      case "comprehensionExpr":
        return this.#comprehension(kind.value, scope);
      default:
        return DYN;
    }
  }

  #report(expr: Expr | undefined, message: string): Type {
    this.issues.push({ expr, message });
    return ERROR;
  }

  #undeclared(expr: Expr, name: string): Type {
    return this.#report(expr, `undeclared reference to '${name}' (in container '')`);
  }

  #select(expr: Expr, { operand, field, testOnly }: Kind<"selectExpr">, scope: Scope): Type {
    if (isQualifiedName(expr, scope)) return DYN;
    const target = this.typeOf(operand, scope);
    const fields = this.#declarations.messages.get(target.name);
    let type = isOpen(target) ? DYN : target.parameters?.[1];
    if (fields) type = fields.get(field) ?? this.#report(expr, `undefined field '${field}'`);
    type ??= this.#report(expr, `type '${printType(target)}' does not support field selection`);
    if (testOnly && !fields) this.keyTests.push(expr);
    return testOnly ? BOOL : type;
  }

  #call(expr: Expr, { function: name, target, args }: Kind<"callExpr">, scope: Scope): Type {
    const types = args.map((argument) => this.typeOf(argument, scope));
    const receiver = target && this.typeOf(target, scope);
    if (!isFunction(name)) return this.#undeclared(expr, name);
    if (name === "_&&_" || name === "_||_") {
      for (const [index, type] of types.entries()) {
        if (!compatible(type, BOOL)) this.#report(args[index], `expected type 'bool' but found '${printType(type)}'`);
      }
      return BOOL;
    }
    const result = receiver ? resultType(`.${name}`, [receiver, ...types]) : resultType(name, types);
    const applied = `${receiver ? `${printType(receiver)}.` : ""}(${types.map(printType).join(", ")})`;
    return result ?? this.#report(expr, `found no matching overload for '${name}' applied to '${applied}'`);
  }

  #struct({ messageName, entries }: Kind<"structExpr">, scope: Scope): Type {
    const keys = entries.map(({ keyKind }) => (keyKind.case === "mapKey" ? this.typeOf(keyKind.value, scope) : DYN));
    const values = entries.map(({ value }) => this.typeOf(value, scope));
    return messageName ? DYN : mapOf(commonType(keys), commonType(values));
  }

  #comprehension(loop: Kind<"comprehensionExpr">, scope: Scope): Type {
    const range = this.typeOf(loop.iterRange, scope);
    if (!isOpen(range) && !range.parameters) {
      const problem = "cannot be range of a comprehension (must be list, map, or dynamic)";
      this.#report(loop.iterRange, `expression of type '${printType(range)}' ${problem}`);
    }
    const outer = new Map(scope).set(loop.accuVar, this.typeOf(loop.accuInit, scope));
    this.typeOf(loop.loopStep, new Map(outer).set(loop.iterVar, range.parameters?.[0] ?? DYN));
    return this.typeOf(loop.result, outer);
  }
}

/** A protobuf type or enum value, such as `apiextensions.fn.proto.v1.Ready.READY_TRUE`. */
function isQualifiedName({ exprKind: kind }: Expr, scope: Scope): boolean {
  if (kind.case === "selectExpr") return kind.value.operand !== undefined && isQualifiedName(kind.value.operand, scope);
  return (
    kind.case === "identExpr" && ["apiextensions", "google"].includes(kind.value.name) && !scope.has(kind.value.name)
  );
}
