import { isObject, type Json } from "../json.ts";
import { LIMITS } from "../limits.ts";
import { lineStarts } from "../text.ts";
import type { ScalarNode, YamlNode } from "./node.ts";
import { stringOffsets } from "./string-offsets.ts";
import { parseTree } from "./tree.ts";

function isSound(value: Json, depth: number): boolean {
  if (typeof value === "number") return Number.isFinite(value);
  if (!Array.isArray(value) && !isObject(value)) return true;
  return depth < LIMITS.nestingLevels && Object.values(value).every((item) => isSound(item, depth + 1));
}

/** JSON is read a hundred times faster than YAML. Anything doubtful is left to the YAML reader, which knows lines. */
function fromJson(text: string): Json | undefined {
  if (!/^\s*\{\s*"/.test(text)) return undefined;
  try {
    const value: Json = JSON.parse(text);
    return isSound(value, 0) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** One document's value, wherever in a file it stands. Positions cost memory, so they are worked out when asked for. */
export class Parsed {
  readonly text: string;
  readonly value: Json;
  /** How many characters aliases add. */
  readonly expansion: number = 0;
  private tree: YamlNode | undefined;
  private starts: number[] | undefined;
  private strings: Map<ScalarNode, (line: number, column: number) => number> | undefined;

  /** Throws a YamlFault. */
  constructor(text: string, keepTree: boolean) {
    this.text = text;
    const json = fromJson(text);
    if (json !== undefined) {
      this.value = json;
      return;
    }
    const { root, expansion } = parseTree(text);
    this.value = root.value;
    this.expansion = expansion;
    if (keepTree) this.tree = root;
  }

  get root(): YamlNode {
    try {
      this.tree ??= parseTree(this.text).root;
    } catch {
      // Only JSON that is not YAML, such as a key of over 1,024 characters, gets here. It has no inner positions.
      this.tree = { type: "scalar", style: "plain", value: null, start: 0, end: this.text.length };
    }
    return this.tree;
  }

  get lineStarts(): readonly number[] {
    this.starts ??= lineStarts(this.text);
    return this.starts;
  }

  offsetInString(node: ScalarNode, line: number, column: number): number {
    this.strings ??= new Map();
    const offsets = this.strings.get(node) ?? stringOffsets(this.text, node);
    this.strings.set(node, offsets);
    return offsets(line, column);
  }
}
