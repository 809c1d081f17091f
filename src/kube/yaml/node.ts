import type { Json, JsonObject, Path } from "../json.ts";

/** Offsets into the text of one document. They leave out an anchor or tag in front, and comments behind. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export type ScalarStyle = "plain" | "single" | "double" | "literal" | "folded";

export interface ScalarNode extends Span {
  readonly type: "scalar";
  readonly style: ScalarStyle;
  readonly value: null | boolean | number | string;
}

export interface MapNode extends Span {
  readonly type: "map";
  readonly flow: boolean;
  readonly value: JsonObject;
  readonly entries: ReadonlyMap<string, Entry>;
  /** Every pair as it is written, `<<` and the losers among repeated keys included. */
  readonly written: readonly (readonly [key: string, node: YamlNode])[];
}

export interface ListNode extends Span {
  readonly type: "list";
  readonly flow: boolean;
  readonly value: Json[];
  readonly items: readonly YamlNode[];
}

export interface AliasNode extends Span {
  readonly type: "alias";
  readonly value: Json;
  readonly target: YamlNode;
}

export type YamlNode = ScalarNode | MapNode | ListNode | AliasNode;

export interface Entry {
  /** Absent for an item of a list. */
  readonly key?: Span;
  readonly node: YamlNode;
  /** It is written in another mapping, which a `<<` key merged into this one. */
  readonly merged?: true;
}

/** A fault at an offset of one document's text. */
export class YamlFault extends Error {
  readonly offset: number;

  constructor(message: string, offset: number) {
    super(message);
    this.offset = offset;
  }
}

export function resolved(node: YamlNode): Exclude<YamlNode, AliasNode> {
  return node.type === "alias" ? resolved(node.target) : node;
}

export function childOf(parent: YamlNode, segment: string | number): Entry | undefined {
  const node = resolved(parent);
  if (node.type === "map") return node.entries.get(String(segment));
  const item = node.type === "list" && typeof segment === "number" ? node.items[segment] : undefined;
  return item && { node: item };
}

/** The entry at a path, or its nearest ancestor that exists. */
export function nearest(root: YamlNode, path: Path): Entry & { readonly exact: boolean } {
  let here: Entry = { node: root };
  for (const segment of path) {
    const child = childOf(here.node, segment);
    if (!child) return { ...here, exact: false };
    here = child;
  }
  return { ...here, exact: true };
}
