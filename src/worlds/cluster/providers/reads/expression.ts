import { LIMITS } from "../../../../kube/limits.ts";
import { type Token, tokenize } from "./tokens.ts";
import { kept, literal, literalOf, OTHER, placed, type Read, Reads, UNKNOWN, union, type Value } from "./trail.ts";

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

  constructor(tokens: readonly Token[]) {
    this.tokens = tokens;
  }

  round(): void {
    this.reads = new Reads();
    this.at = 0;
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

  private loop(): void {
    const names: string[] = [];
    for (; this.peek().kind === "word" && this.sign() !== "in"; this.take(","))
      names.push(this.tokens[this.at++]?.text ?? "");
    if (!this.take("in")) return;
    const whole = this.expression();
    for (const [i, name] of names.entries())
      this.open.at(-1)?.names.set(name, i < names.length - 1 ? OTHER : this.reads.item(whole));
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
    if (kind === "sign" || !ASSIGNMENTS.has(this.sign(1 + optional)) || this.depth >= LIMITS.nestingLevels)
      return this.expression();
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
      else if (ALTERNATIVES.has(operator)) value = union(value, next);
      else if (operator !== "if" && value === last) value = OTHER;
      last = next;
    }
    return value;
  }

  private operand(): Value {
    if (this.depth >= LIMITS.nestingLevels) {
      this.at++;
      return OTHER;
    }
    this.depth++;
    while (PREFIXES.has(this.sign())) this.at++;
    while (this.take("${")) this.items();
    const value = this.suffixes(this.primary());
    this.depth--;
    return value;
  }

  private primary(): Value {
    if (CLOSERS.has(this.sign())) return OTHER;
    const { kind, text } = this.peek();
    this.at++;
    if (kind === "string") return literal(text);
    if (kind === "number") return literal(Number(text));
    if (text === "(") return union(...this.items());
    if (text === "[") return this.scoped(() => kept(0, union(...this.items())));
    if (text === "{") return this.scoped(() => union(...this.items()));
    if (text === "lambda") return this.lambda();
    if (kind === "sign") return OTHER;
    return this.peek().startsLine || !this.take("(") ? this.lookUp(text) : this.call(text, this.items());
  }

  /** It stands for what it returns. */
  private lambda(): Value {
    const parameters = new Map<string, Value>();
    for (; this.sign() !== "{" && this.sign() !== ""; this.at++) parameters.set(this.peek().text, UNKNOWN);
    this.at++;
    return this.scoped(() => this.items().at(-1) ?? OTHER, parameters);
  }

  private call(name: string, args: readonly Value[]): Value {
    const [from = OTHER, key = OTHER] = args;
    if (name === "option") return UNKNOWN;
    if (name === "get" || name === "lookup") return this.down(from, key);
    if (/^(?:join|element|one)$/.test(name)) return this.reads.item(union(...args));
    const isOwn = this.open.some(({ names, earlier }) => names.has(name) || earlier.has(name));
    return isOwn ? this.lookUp(name) : union(...args.filter((each) => literalOf(each) === undefined));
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
        value = isSplat ? this.reads.item(value) : this.reads.field(value, literalOf(key));
      } else if (this.take(".") || this.take("?.")) value = this.member(value);
      else return value;
    }
  }

  private member(value: Value): Value {
    const { kind, text } = this.peek();
    if (kind === "sign") return this.take("*") ? this.reads.item(value) : value;
    this.at++;
    if (!this.take("(")) return this.reads.field(value, kind === "number" ? Number(text) : text);
    const args = this.items();
    if (text === "get") return this.down(value, args[0] ?? OTHER);
    if (text === "format") return literal(String(literalOf(value) ?? "*").replaceAll(/\{[^{}]*\}/g, "*"));
    return text === "values" || text === "items" ? value : this.call(text, args);
  }
}

/** What CUE, HCL, KCL or CEL reads, through its variables, loops and interpolations. */
export function expressionReads(source: string): Read[] {
  const reader = new ExpressionReader(tokenize(source));
  for (let round = 0; round < ROUNDS; round++) reader.round();
  return reader.reads.all;
}
