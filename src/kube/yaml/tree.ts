import {
  CHOMPING_MODE,
  COLLECTION_STYLE,
  EVENT_ID,
  type Event,
  getScalarValue,
  type MappingEvent,
  SCALAR_STYLE,
  type ScalarEvent,
  type SequenceEvent,
} from "js-yaml";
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
import { keyText, plainValue, taggedValue } from "./scalars.ts";
import { parseSyntax, type Syntax, scalarText, TOO_DEEP } from "./syntax.ts";

export const TOO_MANY_ALIASES = `aliases expand past the limit of ${LIMITS.scenarioBytes / 1024 / 1024} MB`;

const CORE_TAG = /^!!|^!<tag:yaml\.org,2002:|>$/g;

const STYLES: Record<ScalarEvent["style"], ScalarStyle> = {
  [SCALAR_STYLE.PLAIN]: "plain",
  [SCALAR_STYLE.SINGLE_QUOTED]: "single",
  [SCALAR_STYLE.DOUBLE_QUOTED]: "double",
  [SCALAR_STYLE.LITERAL_BLOCK]: "literal",
  [SCALAR_STYLE.FOLDED_BLOCK]: "folded",
};

/** The library gives no place for these marks, which follow the last thing that it does place. */
const BLOCK_HEADER = /#.*|[|>]/g;
const CLOSING_BRACKET = /#.*|[\]}]/g;
const BEFORE_EMPTY = /(?:\s|#.*\n)*[:-][ \t]*/y;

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
  private readonly syntax: Syntax;
  /** The next event, after the document's own. */
  private next = 1;
  /** The end of the last thing that was read. */
  private at = 0;

  constructor(text: string, syntax: Syntax) {
    this.text = text;
    this.syntax = syntax;
  }

  value(depth: number): YamlNode {
    const node = this.node(depth, true);
    if (typeof node.value === "number" && !Number.isFinite(node.value)) {
      throw new YamlFault(`JSON has no number ${this.text.slice(node.start, node.end)}; quote it`, node.start);
    }
    return node;
  }

  /** Whether the collection being read has no more entries. */
  private closes(): boolean {
    const isEnd = (this.syntax.events[this.next]?.type ?? EVENT_ID.POP) === EVENT_ID.POP;
    if (isEnd) this.next++;
    return isEnd;
  }

  private find(mark: RegExp): number {
    mark.lastIndex = this.at;
    let match = mark.exec(this.text);
    while (match?.[0].startsWith("#")) match = mark.exec(this.text);
    return match?.index ?? this.at;
  }

  private node(depth: number, isValue: boolean): YamlNode {
    const event: Event | undefined = this.syntax.events[this.next++];
    if (!event || event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT) return nullAt(this.at);
    const name = this.text.slice(event.anchorStart, event.anchorEnd);
    this.at = Math.max(this.at, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) return this.alias(name, event.anchorStart - 1, event.anchorEnd, depth);
    this.at = Math.max(this.at, event.tagEnd);
    if (!name) return this.content(event, depth, isValue);
    const { expansion, deepest } = this;
    this.anchors.set(name, "open");
    this.deepest = depth;
    const node = this.content(event, depth, isValue);
    const size = node.end - node.start + this.expansion - expansion;
    this.anchors.set(name, { node, size, height: this.deepest - depth });
    this.deepest = Math.max(deepest, this.deepest);
    return node;
  }

  private content(event: ScalarEvent | MappingEvent | SequenceEvent, depth: number, isValue: boolean): YamlNode {
    if (event.type === EVENT_ID.SCALAR) return this.scalar(event, isValue);
    this.reach(depth + 1, event.start);
    this.at = event.start;
    return event.type === EVENT_ID.MAPPING ? this.map(event, depth + 1) : this.list(event, depth + 1);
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

  private span(event: ScalarEvent, style: ScalarStyle, isValue: boolean): [start: number, end: number] {
    const { valueStart, valueEnd } = event;
    if (style === "single" || style === "double") return [valueStart - 1, valueEnd + 1];
    if (style !== "plain") {
      const start = this.find(BLOCK_HEADER);
      const written = this.text.slice(start, valueEnd);
      const kept =
        event.chomping === CHOMPING_MODE.KEEP
          ? written
          : written.slice(0, written.trimEnd().length) + /^[ \t]*/.exec(written.slice(written.trimEnd().length))?.[0];
      return [start, start + kept.length - Number(kept.endsWith("\n"))];
    }
    if (valueStart >= 0) return [valueStart, valueEnd];
    BEFORE_EMPTY.lastIndex = this.at;
    const isBare = isValue && event.anchorStart < 0 && event.tagStart < 0;
    const start = isBare && BEFORE_EMPTY.test(this.text) ? BEFORE_EMPTY.lastIndex : this.at;
    return [start, start];
  }

  private scalar(event: ScalarEvent, isValue: boolean): ScalarNode {
    const style = STYLES[event.style];
    const [start, end] = this.span(event, style, isValue);
    this.at = end;
    const written = this.text.slice(start, end);
    if (style === "double" && written.includes("\\/") && /^(?:[^\\]|\\[^/])*\\\//.test(written) && !this.isJson()) {
      throw new YamlFault('found unknown escape character "\\/"; write "/"', start);
    }
    const wasJoined = this.syntax.text !== this.text && !this.syntax.text.startsWith(written, start);
    const text = wasJoined ? scalarText(written) : getScalarValue(this.syntax.text, event);
    const tag = event.tagStart < 0 ? "" : this.text.slice(event.tagStart, event.tagEnd).replaceAll(CORE_TAG, "");
    const value = tag ? taggedValue(tag, text) : style === "plain" ? plainValue(text) : text;
    if (value === undefined) throw new YamlFault(`cannot decode ${JSON.stringify(text)} as a !!${tag}`, start);
    return { type: "scalar", style, value, start, end };
  }

  private isJson(): boolean {
    return /^\s*[{[]/.test(this.text);
  }

  private list({ start, style }: SequenceEvent, depth: number): ListNode {
    const flow = style === COLLECTION_STYLE.FLOW;
    const items: YamlNode[] = [];
    while (!this.closes()) items.push(this.value(depth));
    if (flow) this.at = this.find(CLOSING_BRACKET) + 1;
    return { type: "list", flow, items, value: items.map((item) => item.value), start, end: this.at };
  }

  private map({ start, style }: MappingEvent, depth: number): MapNode {
    const flow = style === COLLECTION_STYLE.FLOW;
    const entries = new Map<string, Entry>();
    const written: [string, YamlNode][] = [];
    while (!this.closes()) {
      const key = this.node(depth, false);
      const node = this.value(depth);
      const name = this.key(key);
      written.push([name, node]);
      if (name === "<<" && key.type === "scalar" && key.style === "plain") merge(entries, node);
      else entries.set(name, { key, node });
    }
    const value: JsonObject = {};
    for (const [key, entry] of entries) setOwn(value, key, entry.node.value);
    // A lone pair in a flow list has no braces.
    if (flow && this.text[start] === "{") this.at = this.find(CLOSING_BRACKET) + 1;
    return { type: "map", flow, entries, written, value, start, end: this.at };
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
  const builder = new TreeBuilder(text, parseSyntax(text));
  return { root: builder.value(0), expansion: builder.expansion };
}
