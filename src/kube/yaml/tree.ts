import { isAlias, isMap, isScalar, type ParsedNode, type Scalar, type YAMLMap, type YAMLSeq } from "yaml";
import { type JsonObject, setOwn } from "../json.ts";
import { LIMITS } from "../limits.ts";
import {
  type Entry,
  type ListNode,
  type MapNode,
  resolved,
  type ScalarNode,
  type ScalarStyle,
  YamlFault,
  type YamlNode,
} from "./node.ts";
import { readPlainStyle } from "./plain-style.ts";
import { keyText, plainValue, taggedValue } from "./scalars.ts";
import { parseSyntax, scalarText, TOO_DEEP } from "./syntax.ts";

export const TOO_MANY_ALIASES = `aliases expand past the limit of ${LIMITS.scenarioBytes / 1024 / 1024} MB`;

const CORE_TAG = "tag:yaml.org,2002:";

const STYLES: Record<Scalar.Type, ScalarStyle> = {
  PLAIN: "plain",
  QUOTE_SINGLE: "single",
  QUOTE_DOUBLE: "double",
  BLOCK_LITERAL: "literal",
  BLOCK_FOLDED: "folded",
};

export interface Tree {
  readonly root: YamlNode;
  /** How many characters aliases add to the document. */
  readonly expansion: number;
}

interface Anchor {
  readonly node: YamlNode;
  readonly size: number;
  readonly height: number;
}

function nullAt(offset: number): ScalarNode {
  return { type: "scalar", style: "plain", value: null, start: offset, end: offset };
}

/** Gives the library's syntax the meaning that it has in Kubernetes. An alias shares its anchor's value. */
class TreeBuilder {
  expansion = 0;
  private deepest = 0;
  /** An anchor is "open" while its own value is being read. */
  private readonly anchors = new Map<string, Anchor | "open">();
  private readonly text: string;
  private readonly joined: boolean;

  constructor(text: string, joined: boolean) {
    this.text = text;
    this.joined = joined;
  }

  value(source: ParsedNode, depth: number): YamlNode {
    const node = this.node(source, depth);
    if (typeof node.value === "number" && !Number.isFinite(node.value)) {
      throw new YamlFault(`JSON has no number ${this.text.slice(node.start, node.end)}; quote it`, node.start);
    }
    return node;
  }

  private node(source: ParsedNode, depth: number): YamlNode {
    if (isAlias(source)) return this.alias(source.source, source.range[0], source.range[1], depth);
    if (!source.anchor) return this.content(source, depth);
    const { expansion, deepest } = this;
    this.anchors.set(source.anchor, "open");
    this.deepest = depth;
    const node = this.content(source, depth);
    const size = node.end - node.start + this.expansion - expansion;
    this.anchors.set(source.anchor, { node, size, height: this.deepest - depth });
    this.deepest = Math.max(deepest, this.deepest);
    return node;
  }

  private content(source: Scalar.Parsed | YAMLMap.Parsed | YAMLSeq.Parsed, depth: number): YamlNode {
    if (isScalar(source)) return this.scalar(source);
    this.reach(depth + 1, source.range[0]);
    return isMap(source) ? this.map(source, depth + 1) : this.list(source, depth + 1);
  }

  private reach(depth: number, offset: number): void {
    if (depth > LIMITS.nestingLevels) throw new YamlFault(TOO_DEEP, offset);
    this.deepest = Math.max(this.deepest, depth);
  }

  private alias(name: string, start: number, end: number, depth: number): YamlNode {
    const anchor = this.anchors.get(name);
    if (!anchor) throw new YamlFault(`unknown anchor '${name}' referenced; quote a value that starts with *`, start);
    if (anchor === "open") throw new YamlFault(`anchor '${name}' value contains itself`, start);
    this.reach(depth + anchor.height, start);
    this.expansion += anchor.size;
    if (this.expansion + this.text.length > LIMITS.scenarioBytes) throw new YamlFault(TOO_MANY_ALIASES, start);
    return { type: "alias", value: anchor.node.value, target: anchor.node, start, end };
  }

  private scalar(source: Scalar.Parsed): ScalarNode {
    const style = STYLES[source.type ?? "PLAIN"];
    const isBlock = style === "literal" || style === "folded";
    const [start, rangeEnd] = source.range;
    const written = this.text.slice(start, rangeEnd);
    if (style === "double" && written.includes("\\/") && /^(?:[^\\]|\\[^/])*\\\//.test(written) && !this.isJson()) {
      throw new YamlFault('found unknown escape character "\\/"; write "/"', start);
    }
    const text = this.joined && !isBlock && written.includes("\n") ? scalarText(written) : String(source.value ?? "");
    const tag = source.tag?.replace(CORE_TAG, "");
    const value = tag ? taggedValue(tag, text) : style === "plain" ? plainValue(text) : text;
    if (value === undefined) throw new YamlFault(`cannot decode ${JSON.stringify(text)} as a !!${tag}`, start);
    return { type: "scalar", style, value, start, end: rangeEnd - Number(isBlock && written.endsWith("\n")) };
  }

  private isJson(): boolean {
    return /^\s*[{[]/.test(this.text);
  }

  private list(source: YAMLSeq.Parsed, depth: number): ListNode {
    const items = source.items.map((item) => this.value(item, depth));
    const flow = source.flow === true;
    const end = flow ? source.range[1] : (items.at(-1)?.end ?? source.range[1]);
    return { type: "list", flow, items, value: items.map((item) => item.value), start: source.range[0], end };
  }

  private map(source: YAMLMap.Parsed, depth: number): MapNode {
    const entries = new Map<string, Entry>();
    const written: [string, YamlNode][] = [];
    const start = source.range[0];
    let end = start;
    for (const pair of source.items) {
      const key = this.node(pair.key, depth);
      const node = pair.value ? this.value(pair.value, depth) : nullAt(key.end);
      end = Math.max(key.end, node.end);
      const name = this.key(key);
      written.push([name, node]);
      if (name === "<<" && key.type === "scalar" && key.style === "plain") merge(entries, node);
      else entries.set(name, { key, node });
    }
    const value: JsonObject = {};
    for (const [key, entry] of entries) setOwn(value, key, entry.node.value);
    const flow = source.flow === true;
    return { type: "map", flow, entries, written, value, start, end: flow ? source.range[1] : end };
  }

  private key(node: YamlNode): string {
    const key = resolved(node);
    if (key.type !== "scalar") throw new YamlFault("a key must be a string, not a mapping or a list", node.start);
    if (key.value === null) throw new YamlFault("a key must not be null or empty; quote it", node.start);
    return keyText(key.value, this.text.slice(key.start, key.end));
  }
}

/** Unlike the YAML specification, Kubernetes lets a merge overwrite the keys written above it. */
function merge(entries: Map<string, Entry>, node: YamlNode): void {
  for (const source of node.type === "list" ? node.items.toReversed() : [node]) {
    const map = resolved(source);
    if (map.type !== "map") throw new YamlFault("map merge requires map or sequence of maps as the value", node.start);
    for (const [key, entry] of map.entries) entries.set(key, { ...entry, merged: true });
  }
}

const CONTROL_CHARACTER = /[^\P{Cc}\t\n\r\x85]/u;

/** Reads the text of one document, which has Unix line ends. Throws a YamlFault. */
export function parseTree(text: string): Tree {
  const control = text.search(CONTROL_CHARACTER);
  if (control !== -1 && !text.startsWith("{")) throw new YamlFault("control characters are not allowed", control);
  const root = readPlainStyle(text);
  return root ? { root, expansion: 0 } : parseAnyStyle(text);
}

/** As `parseTree`, always through the library. */
export function parseAnyStyle(text: string): Tree {
  const { root, joined } = parseSyntax(text);
  const builder = new TreeBuilder(text, joined);
  return { root: root ? builder.value(root, 0) : nullAt(0), expansion: builder.expansion };
}
