import { type JsonObject, setOwn } from "../json.ts";
import { type Entry, type ListNode, type MapNode, type ScalarNode, YamlFault, type YamlNode } from "./node.ts";
import { plainValue } from "./scalars.ts";
import { scalarText } from "./syntax.ts";

const FIRST = String.raw`(?:[^\s\-?:,[\]{}#&*!|>'"%@\x60]|-(?=[\w./-]))`;
const PLAIN = new RegExp(String.raw`${FIRST}(?:[^\s:]+|:(?=\S)| +(?=[^\s#:]))*`, "y");
const PLAIN_IN_FLOW = new RegExp(String.raw`${FIRST}(?:[^\s:,[\]{}]+|:(?=[^\s,[\]{}])| +(?=[^\s#:,[\]{}]))*`, "y");
const QUOTED = /"[^"\\]*(?:\\[\s\S][^"\\]*)*"|'[^']*(?:''[^']*)*'/y;
const REST_OF_LINE = /(?: +#.*| *)(?:\n|$)/y;
const BLANK_LINE = / *(?:#.*)?(?:\n|$)/y;
const LITERAL_HEADER = /\|-?(?: +#.*| *)\n/y;
const DEEPEST = 100;

/** The text uses YAML that is left to the library. It may well be valid. */
const UNUSUAL = new Error("unusual YAML");

function unquoted(written: string): string {
  if (written.includes("\\/")) throw UNUSUAL;
  return scalarText(written);
}

function mapOf(pairs: readonly [ScalarNode, YamlNode][], flow: boolean, start: number, end: number): MapNode {
  const entries = new Map<string, Entry>();
  const value: JsonObject = {};
  const written = pairs.map(([key, node]): [string, YamlNode] => {
    if (typeof key.value !== "string" || key.value === "<<" || key.end - key.start > 1000) throw UNUSUAL;
    entries.set(key.value, { key, node });
    setOwn(value, key.value, node.value);
    return [key.value, node];
  });
  return { type: "map", flow, entries, written, value, start, end };
}

function listOf(items: YamlNode[], flow: boolean, start: number, end: number): ListNode {
  return { type: "list", flow, items, value: items.map((item) => item.value), start, end };
}

class Reader {
  private readonly text: string;
  private at = 0;
  /** The column of the next thing to read, or -1 at the end. */
  private column = 0;

  constructor(text: string) {
    this.text = text;
  }

  document(): YamlNode {
    this.skipBlankLines();
    const root = this.block(-1, 0);
    if (this.column !== -1 || root.type === "scalar") throw UNUSUAL;
    return root;
  }

  private take(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    if (!pattern.test(this.text)) return false;
    this.at = pattern.lastIndex;
    return true;
  }

  private skipSpaces(): number {
    const start = this.at;
    while (this.text[this.at] === " ") this.at++;
    return this.at - start;
  }

  private skipBlankLines(): void {
    while (this.at < this.text.length && this.take(BLANK_LINE));
    this.column = this.at < this.text.length ? this.skipSpaces() : -1;
  }

  private endLine(): void {
    if (!this.take(REST_OF_LINE)) throw UNUSUAL;
    this.skipBlankLines();
  }

  private isAt(indicator: string): boolean {
    const next = this.text[this.at + 1];
    return this.text[this.at] === indicator && (next === " " || next === "\n" || next === undefined);
  }

  private scalar(plain: RegExp, outer: number): ScalarNode {
    const start = this.at;
    const quote = this.text[start];
    const style = quote === '"' ? "double" : quote === "'" ? "single" : "plain";
    if (!this.take(style === "plain" ? plain : QUOTED)) throw UNUSUAL;
    const written = this.text.slice(start, this.at);
    const isSimple = style === "plain" || !/[\\\n]|''/.test(written);
    if (!isSimple && written.split("\n").some((line, i) => i > 0 && line.search(/[^ ]/) <= outer)) throw UNUSUAL;
    const value = style === "plain" ? plainValue(written) : isSimple ? written.slice(1, -1) : unquoted(written);
    if (typeof value === "number" && !Number.isFinite(value)) throw UNUSUAL;
    return { type: "scalar", style, value, start, end: this.at };
  }

  private key(plain: RegExp): ScalarNode {
    const key = this.scalar(plain, Number.POSITIVE_INFINITY);
    if (!this.isAt(":")) throw UNUSUAL;
    this.at++;
    return key;
  }

  private isAtKey(): boolean {
    const start = this.at;
    const found = (this.take(PLAIN) || this.take(QUOTED)) && this.isAt(":");
    this.at = start;
    return found;
  }

  private block(outer: number, depth: number): YamlNode {
    if (depth > DEEPEST) throw UNUSUAL;
    if (this.isAt("-")) return this.list(depth);
    return this.isAtKey() ? this.map(depth) : this.leaf(outer, depth);
  }

  private list(depth: number): ListNode {
    const { at: start, column } = this;
    const items: YamlNode[] = [];
    while (this.column === column && this.isAt("-")) {
      this.at++;
      this.column += 1 + this.skipSpaces();
      items.push(this.block(column, depth + 1));
    }
    if (this.column > column) throw UNUSUAL;
    return listOf(items, false, start, items.at(-1)?.end ?? start);
  }

  private map(depth: number): MapNode {
    const { at: start, column } = this;
    const pairs: [ScalarNode, YamlNode][] = [];
    while (this.column === column) pairs.push([this.key(PLAIN), this.afterKey(column, depth + 1)]);
    if (this.column > column) throw UNUSUAL;
    return mapOf(pairs, false, start, pairs.at(-1)?.[1].end ?? start);
  }

  private afterKey(column: number, depth: number): YamlNode {
    const colonEnd = this.at;
    if (!this.take(REST_OF_LINE)) {
      this.skipSpaces();
      return this.leaf(column, depth);
    }
    this.skipBlankLines();
    const isBelow = this.column > column || (this.column === column && this.isAt("-"));
    if (isBelow && (this.isAt("-") || this.isAtKey())) return this.block(column, depth);
    if (isBelow || this.text[colonEnd] === " ") throw UNUSUAL;
    return { type: "scalar", style: "plain", value: null, start: colonEnd, end: colonEnd };
  }

  private leaf(outer: number, depth: number): YamlNode {
    if (this.text[this.at] === "|") return this.literal(outer);
    const isFlow = this.text[this.at] === "[" || this.text[this.at] === "{";
    const node = isFlow ? this.flow(depth) : this.scalar(PLAIN, outer);
    this.endLine();
    if (node.type !== "scalar" || node.style !== "plain") return node;
    // kubectl folds a long message onto further lines.
    let { end } = node;
    while (this.column > outer && this.at - this.column === end + 1) {
      if (!this.take(PLAIN)) throw UNUSUAL;
      end = this.at;
      this.endLine();
    }
    return end === node.end ? node : { ...node, value: this.text.slice(node.start, end).replace(/\n */g, " "), end };
  }

  private literal(outer: number): ScalarNode {
    const { text, at: start } = this;
    if (!this.take(LITERAL_HEADER)) throw UNUSUAL;
    const first = this.at;
    const indent = this.skipSpaces();
    if (indent <= outer || !/\S/.test(text.charAt(this.at))) throw UNUSUAL;
    let end = first;
    for (let line = first; line < text.length; ) {
      const lineEnd = text.indexOf("\n", line) + 1 || text.length + 1;
      this.at = line;
      const spaces = this.skipSpaces();
      const isEmpty = this.at === lineEnd - 1;
      if (isEmpty ? spaces > indent : text[this.at] === "\t" && text.slice(line, lineEnd).trim() === "") throw UNUSUAL;
      if (!isEmpty && spaces < indent) break;
      if (!isEmpty) end = lineEnd - 1;
      line = lineEnd;
    }
    const lines = text
      .slice(first, end)
      .split("\n")
      .map((line) => line.slice(indent));
    this.at = end;
    this.endLine();
    return {
      type: "scalar",
      style: "literal",
      value: lines.join("\n") + (text[start + 1] === "-" ? "" : "\n"),
      start,
      end,
    };
  }

  private flow(depth: number): YamlNode {
    const start = this.at;
    const closer = this.text[start] === "[" ? "]" : this.text[start] === "{" ? "}" : undefined;
    if (!closer) return this.scalar(PLAIN_IN_FLOW, Number.POSITIVE_INFINITY);
    if (depth > DEEPEST) throw UNUSUAL;
    const pairs: [ScalarNode, YamlNode][] = [];
    const items: YamlNode[] = [];
    this.at++;
    for (this.skipSpaces(); this.text[this.at] !== closer; this.skipSpaces()) {
      if (pairs.length + items.length > 0 && this.text[this.at++] !== ",") throw UNUSUAL;
      this.skipSpaces();
      const key = closer === "}" ? this.key(PLAIN_IN_FLOW) : undefined;
      this.skipSpaces();
      const node = this.flow(depth + 1);
      if (key) pairs.push([key, node]);
      else items.push(node);
    }
    this.at++;
    return closer === "}" ? mapOf(pairs, true, start, this.at) : listOf(items, true, start, this.at);
  }
}

/**
 * Reads the YAML that nearly all manifests are written in, many times faster than the library: blocks, one-line flow
 * collections and `|` strings. For anything else, and for every error, it gives undefined and the library decides.
 */
export function readPlainStyle(text: string): YamlNode | undefined {
  if (/[\r\x85\u2028\u2029\ufeff]/.test(text) || /^(?:---|\.\.\.)/m.test(text)) return undefined;
  try {
    return new Reader(text).document();
  } catch (error) {
    // A scalar of millions of words overflows the stack of the regular expression engine.
    if (error === UNUSUAL || error instanceof YamlFault || error instanceof RangeError) return undefined;
    throw error;
  }
}
