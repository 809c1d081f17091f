import { LIMITS } from "../../../../kube/limits.ts";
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

/** A string; a variable or the dot, with its fields; a word; or a sign. A field after `)` touches it. */
const TOKEN = /"(?:[^"\\\n]|\\.)*"|`[^`]*`|\)[.\w]*|[$.][.\w]*|\w+|:=|[(|=,]/g;

const RESOURCES = placed({ at: "resources" });

/** Helpers call helpers, so the work is bounded: by how deep, and by how many actions in all. */
const DEEPEST_CALL = 4;
const MOST_CALLED_ACTIONS = 20_000;

type Action = readonly string[];
type Call = (args: readonly Value[], reads: Reads) => Value;

const down = (reads: Reads, from: Value = OTHER, keys: readonly Value[] = []): Value =>
  keys.reduce((value, key) => reads.indexed(value, key), from);
const index: Call = ([from, ...keys], reads) => down(reads, from, keys);
const anyOf: Call = (args, reads) => reads.either(...args);
const treats =
  (shape: Shape): Call =>
  (args, reads) =>
    reads.treat(union(...args), shape);
const itemOfLast: Call = (args, reads) => reads.item(args.at(-1) ?? OTHER);
const compare: Call = (args, reads) => {
  reads.compare(...args);
  return OTHER;
};
const dict: Call = (args) =>
  args.length === 0
    ? empty("object")
    : union(...args.flatMap((value, i) => (i % 2 === 1 ? [kept(literalOf(args[i - 1] ?? OTHER), value)] : [])));
const printf: Call = ([format = OTHER, ...args]) => {
  let next = 0;
  const filled = (): string => String(literalOf(args[next++] ?? OTHER) ?? "*");
  return literal(String(literalOf(format) ?? "*").replaceAll(/%[^a-z%]*[a-z]/gi, filled));
};
const condition: Call = ([type = OTHER, resource = OTHER], reads) => {
  reads.compare(down(reads, resource, ["status", "conditions", 0, "type"].map(literal)), type);
  return OTHER;
};
const each = (names: string, call: Call): [string, Call][] => names.split(" ").map((name) => [name, call]);

/** The functions through which a part of the request can pass. */
const CALLS = new Map<string, Call>([
  ...each("index get hasKey", index),
  ...each("default coalesce ternary and or required deepCopy merge mergeOverwrite mustMerge mustMergeOverwrite", anyOf),
  ...each("concat compact uniq omit pick values toJson toYaml lower upper toString trim", anyOf),
  ...each("fromJson mustFromJson fromYaml", treats("json")),
  ...each("b64dec", treats("base64")),
  ...each("int int64 float64 add sub mul div max min", treats("number")),
  ...each("keys", treats("object")),
  ...each("first last mustFirst mustLast join sortAlpha", itemOfLast),
  ...each("eq ne has", compare),
  ["tpl", () => UNKNOWN],
  ["dict", dict],
  ["dig", (args, reads) => reads.either(down(reads, args.at(-1), args.slice(0, -2)), args.at(-2) ?? OTHER)],
  ["pluck", ([key = OTHER, ...from], reads) => kept(0, down(reads, union(...from), [key]))],
  ["set", ([target = OTHER, ...pair], reads) => union(target, dict(pair, reads))],
  ["list", (args) => (args.length === 0 ? empty("array") : union(...args.map((arg) => kept(0, arg))))],
  ["append", ([list = OTHER, item = OTHER]) => union(list, kept(0, item))],
  ["printf", printf],
  ["print", (args) => literal(args.map((arg) => literalOf(arg) ?? "*").join(""))],
  ["getResourceCondition", condition],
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

const OPENS_BLOCK = /^(?:if|with|range|define|block)$/;

/** What all the readers of one text share. */
interface Program {
  readonly reads: Reads;
  readonly helpers: ReadonlyMap<string, readonly Action[]>;
  actionsLeft: number;
}

class TemplateReader {
  /** What it prints, which is what a helper stands for. */
  printed: Value = [];
  private readonly program: Program;
  private readonly reads: Reads;
  private readonly root: Block;
  private readonly calls: number;
  private readonly blocks: Block[] = [];
  private tokens: Action = [];
  private next = 0;

  constructor(program: Program, dot: Value, calls: number) {
    this.program = program;
    this.reads = program.reads;
    this.root = { variables: new Map([["$", dot]]), dot };
    this.calls = calls;
  }

  private get block(): Block {
    return this.blocks.at(-1) ?? this.root;
  }

  action(tokens: Action): void {
    const [first, second = ""] = tokens;
    const isElse = first === "else";
    if (isElse || first === "end") this.blocks.pop();
    const keyword = isElse ? second : (first ?? "");
    const opens = OPENS_BLOCK.test(keyword);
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
      this.assign(name, i < names.length - 1 ? this.reads.key(whole, name) : value, tokens[assigns] === ":=");
    if (keyword === "with" || keyword === "range") this.block.dot = value;
    else if (keyword === "define" || keyword === "block") this.block.dot = UNKNOWN;
    else if (this.calls > 0 && !opens && !isElse && first !== "end" && assigns < 0)
      this.printed = union(this.printed, value);
  }

  /** Follows a helper again, with what this call gives it. */
  private include([name = OTHER, dot = OTHER]: readonly Value[]): Value {
    const actions = this.program.helpers.get(String(literalOf(name)));
    if (!actions || this.calls >= DEEPEST_CALL || actions.length > this.program.actionsLeft) return UNKNOWN;
    this.program.actionsLeft -= actions.length;
    const helper = new TemplateReader(this.program, dot, this.calls + 1);
    for (const action of actions) helper.action(action);
    this.reads.narrowedTo = this.block.narrowedTo;
    return union(helper.printed, UNKNOWN);
  }

  private called(name: string, args: readonly Value[]): Value {
    if (name === "include" || name === "template") return this.include(args);
    return CALLS.get(name)?.(args, this.reads) ?? OTHER;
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
        const value = call ? this.called(call, [...args, ...piped]) : (args[0] ?? OTHER);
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
    if (token === "dict" || token === "list") return this.called(token, []);
    if (token.startsWith(".")) return this.fields(this.block.dot, token);
    const [name = ""] = token.split(".", 1);
    return name.startsWith("$") ? this.fields(this.owner(name)?.get(name) ?? UNKNOWN, token) : OTHER;
  }

  private fields(from: Value, token: string): Value {
    const names = token.split(".").slice(1).filter(Boolean);
    return names.reduce((value, name) => this.reads.field(value, name), from);
  }
}

function actionsIn(text: string, left: string, right: string): Action[] {
  const actions: Action[] = [];
  for (let start = text.indexOf(left); start >= 0; ) {
    const isComment = /^-?\s?\/\*/.test(text.slice(start + left.length, start + left.length + 4));
    const end = text.indexOf(right, isComment ? Math.max(start, text.indexOf("*/", start)) : start + left.length);
    if (end < 0) break;
    if (!isComment) actions.push(text.slice(start + left.length, end).match(TOKEN) ?? []);
    start = text.indexOf(left, end + right.length);
  }
  return actions;
}

function helpersIn(actions: readonly Action[]): Map<string, Action[]> {
  const helpers = new Map<string, Action[]>();
  let body: Action[] = [];
  let depth = 0;
  for (const action of actions) {
    const [keyword = "", name = ""] = action;
    if (depth > 0) depth += Number(OPENS_BLOCK.test(keyword)) - Number(keyword === "end");
    if (depth > 0) body.push(action);
    else if (keyword === "define") {
      [body, depth] = [[], 1];
      helpers.set(name.slice(1, -1), body);
    }
  }
  return helpers;
}

/** What a Go template reads, through variables, helpers, `with`, `range`, `dig`, `index` and the like. */
export function templateReads(text: string, left = "{{", right = "}}"): Read[] {
  const actions = actionsIn(text, left, right);
  const program = { reads: new Reads(), helpers: helpersIn(actions), actionsLeft: MOST_CALLED_ACTIONS };
  const reader = new TemplateReader(program, UNKNOWN, 0);
  for (const action of actions) reader.action(action);
  return program.reads.all;
}
