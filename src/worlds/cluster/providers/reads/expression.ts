import { LIMITS } from "../../../../kube/limits.ts";
import { HOLE, type Token, tokenize } from "./tokens.ts";
import {
  empty,
  kept,
  literal,
  literalOf,
  OTHER,
  placed,
  type Read,
  Reads,
  type Shape,
  UNKNOWN,
  union,
  type Value,
} from "./trail.ts";

const END: Token = { kind: "sign", text: "", startsLine: true };
const CLOSERS = new Set([")", "]", "}", ""]);
const ASSIGNMENTS = new Set(["=", ":", "+=", "|=", "=>"]);
const COMPARISONS = new Set(["==", "!=", "<", ">", "<=", ">=", "in", "is"]);
/** Operators whose result may be either side. */
const ALTERNATIVES = new Set(["|", "&", "||", "&&", "+", "or", "and", "else"]);
const PREFIXES = new Set(["*", "!", "-", "not", "let"]);
const CONSTANTS = /^(?:null|true|false|none|undefined|string|int|bool|number)$/i;
/** These mean the request, however the code declares them. */
const ROOTS = new Set(["input", "req", "ocds", "observedResources"]);

/** A name may be used before its declaration, so the code is followed again with what the last round found. */
const ROUNDS = 3;

/** Functions call functions, so the work is bounded: by how deep, and by how many tokens in a round. */
const DEEPEST_CALL = 4;
const MOST_CALLED_TOKENS = 100_000;

/** KCL's `any c in conditions {…}`, and CEL's `conditions.exists(c, …)`. */
const QUANTIFIERS = new Set(["any", "all", "filter", "map", "exists", "exists_one"]);

/** The functions that show what their argument is, in lower case and without their package's dot. */
const SHAPES: readonly (readonly [RegExp, Shape])[] = [
  [/^base64decode$/, "base64"],
  [/^(?:json|yaml)(?:decode|unmarshal)$/, "json"],
  [/^(?:int|float|tonumber)$/, "number"],
];

interface Scope {
  names: Map<string, Value>;
  earlier: Map<string, Value>;
}

/** Follows values through the syntax that CUE, HCL, KCL and CEL share, and steps over the rest. */
class ExpressionReader {
  reads = new Reads();
  private readonly tokens: readonly Token[];
  /** By the position of the opening bracket. */
  private readonly scopes = new Map<number, Scope>();
  private readonly open: Scope[] = [];
  private at = 0;
  private depth = 0;
  private calls = 0;
  private tokensLeft = 0;

  constructor(tokens: readonly Token[]) {
    this.tokens = tokens;
  }

  round(): void {
    this.reads = new Reads();
    this.at = 0;
    this.tokensLeft = MOST_CALLED_TOKENS;
    this.scoped(() => {
      while (this.at < this.tokens.length) this.items();
      return OTHER;
    });
  }

  private peek(ahead = 0): Token {
    return this.tokens[this.at + ahead] ?? END;
  }

  /** The next token's text, unless it is a string. */
  private sign(ahead = 0): string {
    return this.peek(ahead).kind === "string" ? '"' : this.peek(ahead).text;
  }

  private take(text: string): boolean {
    const found = this.sign() === text;
    if (found) this.at++;
    return found;
  }

  private scoped(read: () => Value, names = new Map<string, Value>()): Value {
    const scope = { names, earlier: this.scopes.get(this.at)?.names ?? new Map() };
    this.scopes.set(this.at, scope);
    this.open.push(scope);
    const value = read();
    this.open.pop();
    return value;
  }

  private bind(name: string, value: Value): void {
    const names = this.open.at(-1)?.names;
    names?.set(name, union(names.get(name) ?? [], value));
  }

  private lookUp(name: string): Value {
    if (CONSTANTS.test(name)) return OTHER;
    const scope = this.open.findLast(({ names, earlier }) => names.has(name) || earlier.has(name));
    const bound = ROOTS.has(name) ? undefined : (scope?.names.get(name) ?? scope?.earlier.get(name));
    return bound ?? this.reads.field(UNKNOWN, name);
  }

  /** Reads through the closing bracket. */
  private items(): Value[] {
    const values: Value[] = [];
    while (!CLOSERS.has(this.sign())) {
      if (this.take(",") || this.take("let")) continue;
      if (this.take("for")) this.loop();
      else if (this.take("if") || this.take("elif")) this.expression();
      else values.push(this.block() ?? this.item());
    }
    this.at++;
    return values;
  }

  /** Gives what is looped over. */
  private loop(): Value {
    const names: string[] = [];
    for (; this.peek().kind === "word" && this.sign() !== "in"; this.take(","))
      names.push(this.tokens[this.at++]?.text ?? "");
    if (!this.take("in")) return OTHER;
    const whole = this.expression();
    for (const [i, name] of names.entries())
      this.open.at(-1)?.names.set(name, i < names.length - 1 ? this.reads.key(whole, name) : this.reads.item(whole));
    return whole;
  }

  /** HCL's blocks: `locals` declares for the block around it, and a resource's block gives `self` its meaning. */
  private block(): Value | undefined {
    const keyword = this.sign();
    if (this.depth >= LIMITS.nestingLevels) return undefined;
    const isResource = /^resources?$/.test(keyword) && this.peek(1).kind !== "sign" && this.sign(2) === "{";
    if (!isResource && !(keyword === "locals" && this.sign(1) === "{")) return undefined;
    const self = placed({ at: "self", resource: keyword === "resource" ? this.peek(1).text : "*" });
    this.at += isResource ? 3 : 2;
    this.depth++;
    if (isResource) this.scoped(() => union(...this.items()), new Map([["self", self]]));
    else this.items();
    this.depth--;
    return OTHER;
  }

  private item(): Value {
    const { kind, text: name } = this.peek();
    const optional = Number(this.sign(1) === "?" && this.sign(2) === ":");
    if (kind === "sign" || !ASSIGNMENTS.has(this.sign(1 + optional)) || this.depth >= LIMITS.nestingLevels) {
      const value = this.expression();
      // What came before was a computed key.
      return this.take("=") || this.take(":") ? kept(undefined, this.expression()) : value;
    }
    this.at += 2 + optional;
    // KCL's `name: type = value`.
    if (this.peek().kind === "word" && this.sign(1) === "=" && !this.peek().startsLine) this.at += 2;
    this.open.at(-1)?.earlier.delete(name);
    this.depth++;
    const value = this.peek().startsLine ? OTHER : this.scoped(() => this.item());
    this.depth--;
    this.bind(name, value);
    if (name === "for_each") this.bind("each", kept("value", this.reads.item(value)));
    return kept(name, value);
  }

  private expression(): Value {
    let last = this.operand();
    let value = last;
    while (!this.peek().startsLine) {
      const operator = this.sign();
      if (!(COMPARISONS.has(operator) || ALTERNATIVES.has(operator) || operator === "?" || operator === "if")) break;
      this.at++;
      const next = this.operand();
      if (COMPARISONS.has(operator)) this.reads.compare(last, next);
      if (operator === "?") value = this.take(":") ? union(next, this.operand()) : next;
      else if (operator === "+") value = this.sum(value, next);
      else if (ALTERNATIVES.has(operator)) value = this.reads.either(value, next);
      else if (operator !== "if" && value === last) value = OTHER;
      last = next;
    }
    return value;
  }

  /** A resource's name may be put together from parts. */
  private sum(left: Value, right: Value): Value {
    const parts = [left, right].map(literalOf);
    const isText = parts.some((part) => typeof part === "string");
    return isText ? literal(parts.map((part) => part ?? "*").join("")) : union(left, right);
  }

  private operand(): Value {
    if (this.depth >= LIMITS.nestingLevels) {
      this.at++;
      return OTHER;
    }
    this.depth++;
    while (PREFIXES.has(this.sign())) this.at++;
    const holes: Value[] = [];
    while (this.take("${")) holes.push(union(...this.items()));
    const value = this.suffixes(this.primary(holes));
    this.depth--;
    return value;
  }

  private primary(holes: Value[]): Value {
    if (CLOSERS.has(this.sign())) return OTHER;
    const { kind, text } = this.peek();
    this.at++;
    if (kind === "string")
      return literal(text.replaceAll(HOLE, () => String(literalOf(holes.shift() ?? OTHER) ?? "*")));
    if (kind === "number") return literal(Number(text));
    if (text === "(") return union(...this.items());
    if (text === "[" && this.take("]")) return empty("array");
    if (text === "{" && this.take("}")) return empty("object");
    if (text === "[") return this.scoped(() => union(...this.items().map((item) => kept(0, item))));
    if (text === "{") return this.scoped(() => union(...this.items()));
    if (text === "lambda") return union(placed({ at: "function", start: this.at }), this.lambda([]));
    if (kind === "sign") return OTHER;
    if (QUANTIFIERS.has(text) && this.peek().kind === "word" && !this.peek().startsLine) return this.quantifier(text);
    return this.peek().startsLine || !this.take("(") ? this.lookUp(text) : this.call(text, this.items());
  }

  private quantifier(name: string): Value {
    return this.scoped(() => {
      const whole = this.loop();
      const [body = OTHER] = this.take("{") ? this.items() : [];
      return name === "filter" ? whole : name === "map" ? kept(0, body) : OTHER;
    });
  }

  /** Gives what it returns. */
  private lambda(args: readonly Value[]): Value {
    const parameters = new Map<string, Value>();
    for (let [open, isName] = [0, true]; this.sign() !== "" && (open > 0 || !this.startsBody); this.at++) {
      const sign = this.sign();
      if (isName) parameters.set(sign, args[parameters.size] ?? UNKNOWN);
      open += Number(sign === "[" || sign === "{") - Number(sign === "]" || sign === "}");
      isName = open === 0 && sign === ",";
    }
    this.at++;
    return this.scoped(() => this.items().at(-1) ?? OTHER, parameters);
  }

  /** Braces in a signature hold a type, as in `d: {str:}`, or a default. */
  private get startsBody(): boolean {
    return this.sign() === "{" && ![":", "->", "=", "|"].includes(this.sign(-1));
  }

  /** Follows one of the code's own functions again, with what this call gives it. */
  private invoke(callee: Value, args: readonly Value[]): Value {
    const [start] = callee.flatMap(({ place }) => (place.at === "function" ? place.start : []));
    if (start === undefined || this.calls >= DEEPEST_CALL || this.tokensLeft <= 0) return callee;
    const { at } = this;
    this.at = start;
    this.calls++;
    const result = this.lambda(args);
    this.calls--;
    this.tokensLeft -= this.at - start;
    this.at = at;
    return result;
  }

  private call(name: string, args: readonly Value[], within = ""): Value {
    const [from = OTHER, key = OTHER, fallback = OTHER] = args;
    const [, shape] = SHAPES.find(([pattern]) => pattern.test(`${within}${name}`.toLowerCase())) ?? [];
    if (shape) return this.reads.treat(union(...args), shape);
    if (name === "option") return UNKNOWN;
    if (name === "get" || name === "lookup") return this.reads.either(this.down(from, key), fallback);
    if (/^(?:join|element|one)$/.test(name)) return this.reads.item(union(...args));
    const isOwn = this.open.some(({ names, earlier }) => names.has(name) || earlier.has(name));
    if (isOwn) return this.invoke(this.lookUp(name), args);
    return this.reads.either(...args.filter((each) => literalOf(each) === undefined));
  }

  /** KCL's authors write a `get` that takes a dotted path. */
  private down(from: Value, path: Value): Value {
    const keys = literalOf(path)?.toString().split(".") ?? [undefined];
    return keys.reduce((value, key) => this.reads.field(value, key), from);
  }

  private suffixes(start: Value): Value {
    let value = start;
    for (;;) {
      if (this.sign() === "?" && this.sign(1) === "[") this.at++;
      if (!this.peek().startsLine && this.take("[")) {
        const isSplat = this.sign() === "*" && this.sign(1) === "]";
        const key = union(...this.items());
        value = isSplat ? this.reads.item(value) : this.reads.indexed(value, key);
      } else if (this.take(".") || this.take("?.")) value = this.member(value);
      else return value;
    }
  }

  private member(value: Value): Value {
    const { kind, text } = this.peek();
    if (kind === "sign") return this.take("*") ? this.reads.item(value) : value;
    this.at++;
    if (!this.take("(")) return this.reads.field(value, kind === "number" ? Number(text) : text);
    const within = this.sign(-4);
    if (QUANTIFIERS.has(text) && this.sign(1) === ",")
      return this.scoped(() => union(value, ...this.items()), new Map([[this.sign(), this.reads.item(value)]]));
    const args = this.items();
    // A module's `get` takes the dictionary first.
    if (text === "get" && literalOf(args[0] ?? OTHER) === undefined && literalOf(args[1] ?? OTHER))
      return this.call(text, args);
    if (text === "get") return this.reads.either(this.down(value, args[0] ?? OTHER), args[1] ?? OTHER);
    if (text === "format") return literal(String(literalOf(value) ?? "*").replaceAll(/\{[^{}]*\}/g, "*"));
    return text === "values" || text === "items" ? value : this.call(text, args, within);
  }
}

/** What CUE, HCL, KCL or CEL reads, through its variables, loops and interpolations. */
export function expressionReads(source: string): Read[] {
  const reader = new ExpressionReader(tokenize(source));
  for (let round = 0; round < ROUNDS; round++) reader.round();
  return reader.reads.all;
}
