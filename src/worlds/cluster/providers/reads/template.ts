import { LIMITS } from "../../../../kube/limits.ts";
import { kept, literal, literalOf, OTHER, placed, type Read, Reads, UNKNOWN, union, type Value } from "./trail.ts";

/** A string; a variable or the dot, with its fields; a word; or a sign. A field after `)` touches it. */
const TOKEN = /"(?:[^"\\\n]|\\.)*"|`[^`]*`|\)[.\w]*|[$.][.\w]*|\w+|:=|[(|=,]/g;

const RESOURCES = placed({ at: "resources" });

type Call = (args: readonly Value[], reads: Reads) => Value;

const down = (reads: Reads, from: Value = OTHER, keys: readonly Value[] = []): Value =>
  keys.reduce((value, key) => reads.field(value, literalOf(key)), from);
const index: Call = ([from, ...keys], reads) => down(reads, from, keys);
const anyOf: Call = (args) => union(...args);
const itemOfLast: Call = (args, reads) => reads.item(args.at(-1) ?? OTHER);
const unknown: Call = () => UNKNOWN;
const compare: Call = (args, reads) => {
  reads.compare(...args);
  return OTHER;
};
const dict: Call = (args) =>
  union(...args.map((value, i) => (i % 2 === 1 ? kept(literalOf(args[i - 1] ?? OTHER), value) : OTHER)));
const each = (names: string, call: Call): [string, Call][] => names.split(" ").map((name) => [name, call]);

/** The functions through which a part of the request can pass. */
const CALLS = new Map<string, Call>([
  ...each("index get hasKey", index),
  ...each("default coalesce ternary and or required deepCopy merge mergeOverwrite mustMerge mustMergeOverwrite", anyOf),
  ...each("concat compact uniq omit pick values toJson fromJson toYaml fromYaml lower upper toString", anyOf),
  ...each("first last mustFirst mustLast join sortAlpha", itemOfLast),
  ...each("include tpl", unknown),
  ...each("eq ne", compare),
  ["dict", dict],
  ["dig", (args, reads) => down(reads, args.at(-1), args.slice(0, -2))],
  ["pluck", ([key = OTHER, ...from], reads) => kept(0, down(reads, union(...from), [key]))],
  ["set", ([target = OTHER, ...pair], reads) => union(target, dict(pair, reads))],
  ["list", (args) => kept(0, union(...args))],
  ["append", ([list = OTHER, item = OTHER]) => union(list, kept(0, item))],
  ["printf", ([format = OTHER]) => literal(String(literalOf(format) ?? "*").replaceAll(/%[^a-z%]*[a-z]/gi, "*"))],
  ["getComposedResource", ([, name = OTHER], reads) => down(reads, RESOURCES, [name])],
  [
    "getComposedConnectionDetails",
    ([, name = OTHER], reads) => down(reads, RESOURCES, [name, literal("connectionDetails")]),
  ],
]);

/** How a test of a resource's name, in a loop over them all, narrows it. */
const NAME_TESTS = new Map<string, (text: string) => string>([
  ["eq", (text) => text],
  ["hasPrefix", (text) => `${text}*`],
  ["hasSuffix", (text) => `*${text}`],
  ["contains", (text) => `*${text}*`],
]);

interface Block {
  readonly variables: Map<string, Value>;
  dot: Value;
  narrowedTo?: string;
}

class TemplateReader {
  readonly reads = new Reads();
  private readonly root: Block = { variables: new Map([["$", UNKNOWN]]), dot: UNKNOWN };
  private readonly blocks: Block[] = [];
  private tokens: readonly string[] = [];
  private next = 0;

  private get block(): Block {
    return this.blocks.at(-1) ?? this.root;
  }

  action(tokens: readonly string[]): void {
    const [first, second = ""] = tokens;
    const isElse = first === "else";
    if (isElse || first === "end") this.blocks.pop();
    const keyword = isElse ? second : (first ?? "");
    const opens = /^(?:if|with|range|define|block)$/.test(keyword);
    this.reads.narrowedTo = this.block.narrowedTo;
    if (opens || isElse) this.blocks.push({ ...this.block, variables: new Map() });
    this.tokens = tokens;
    this.next = Number(isElse) + Number(opens);
    if (keyword === "if") this.narrow(tokens.slice(this.next));

    const assigns = tokens.findIndex((token) => token === ":=" || token === "=");
    const names = tokens.slice(this.next, Math.max(0, assigns)).filter((token) => token !== ",");
    if (assigns > 0) this.next = assigns + 1;
    const whole = this.pipeline(0);
    const value = keyword === "range" ? this.reads.item(whole) : whole;
    for (const [i, name] of names.entries())
      this.assign(name, i < names.length - 1 ? this.reads.key(whole) : value, tokens[assigns] === ":=");
    if (keyword === "with" || keyword === "range") this.block.dot = value;
    else if (keyword === "define" || keyword === "block") this.block.dot = UNKNOWN;
  }

  private narrow([test = "", ...args]: readonly string[]): void {
    const text = args.find((token) => token.startsWith('"'))?.slice(1, -1);
    const isName = (token: string): boolean => this.owner(token)?.get(token)?.[0]?.place.at === "resource name";
    if (args.length === 2 && text && args.some(isName)) this.block.narrowedTo = NAME_TESTS.get(test)?.(text);
  }

  private owner(name: string): Map<string, Value> | undefined {
    const blocks = [this.root, ...this.blocks.slice(-LIMITS.nestingLevels)];
    return blocks.findLast(({ variables }) => variables.has(name))?.variables;
  }

  private assign(name: string, value: Value, declares: boolean): void {
    const variables = (declares ? undefined : this.owner(name)) ?? this.block.variables;
    variables.set(name, declares ? value : union(variables.get(name) ?? [], value));
  }

  /** Reads up to its closing parenthesis, and then the fields that follow that. */
  private pipeline(depth: number): Value {
    let piped: Value[] = [];
    let args: Value[] = [];
    let call: string | undefined;
    let target: string | undefined;
    for (;;) {
      const token = this.tokens[this.next++];
      if (token === undefined || token === "|" || token.startsWith(")")) {
        const value = call ? (CALLS.get(call)?.([...args, ...piped], this.reads) ?? OTHER) : (args[0] ?? OTHER);
        // `set` changes its dictionary in place.
        if (call === "set" && target) this.assign(target, value, false);
        if (token !== "|") return this.fields(value, token ?? "");
        [piped, args, call, target] = [[value], [], undefined, undefined];
      } else if (/^[a-z]/i.test(token) && call === undefined && args.length === 0) call = token;
      else {
        if (args.length === 0 && /^\$\w+$/.test(token)) target = token;
        args.push(token === "(" && depth < LIMITS.nestingLevels ? this.pipeline(depth + 1) : this.operand(token));
      }
    }
  }

  private operand(token: string): Value {
    if (/^["`]/.test(token)) return literal(token.slice(1, -1));
    if (/^\d+$/.test(token)) return literal(Number(token));
    if (token.startsWith(".")) return this.fields(this.block.dot, token);
    const [name = ""] = token.split(".", 1);
    return name.startsWith("$") ? this.fields(this.owner(name)?.get(name) ?? UNKNOWN, token) : OTHER;
  }

  private fields(from: Value, token: string): Value {
    const names = token.split(".").slice(1).filter(Boolean);
    return names.reduce((value, name) => this.reads.field(value, name), from);
  }
}

/** What a Go template reads, through variables, `with`, `range`, `dig`, `index` and the like. */
export function templateReads(text: string, left = "{{", right = "}}"): Read[] {
  const reader = new TemplateReader();
  for (let start = text.indexOf(left); start >= 0; ) {
    const isComment = /^-?\s?\/\*/.test(text.slice(start + left.length, start + left.length + 4));
    const end = text.indexOf(right, isComment ? Math.max(start, text.indexOf("*/", start)) : start + left.length);
    if (end < 0) break;
    if (!isComment) reader.action(text.slice(start + left.length, end).match(TOKEN) ?? []);
    start = text.indexOf(left, end + right.length);
  }
  return reader.reads.all;
}
