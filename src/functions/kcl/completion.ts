import { isObject } from "../../kube/json.ts";
import { bind, blocksAround, entryOf, ownText, pathValue, type ScopeAt } from "../completion.ts";

const SKIPPED = /#.*|"(?:[^"\\\n]|\\.)*"/;
const ASSIGNMENT = /^[ \t]*(\w+)(?:\s*:[^=\n]+)?\s*=\s*((?:option\(|\w)\S*)(?:\s+or\b.*)?[ \t]*$/gm;
const LOOP = /\b(?:for|all|any|map|filter)\s+(?:(\w+)\s*,\s*)?(\w+)\s+in\s+(?=(\S+))/g;

/** A comprehension names its variables after the value that uses them. */
export const scopeAt: ScopeAt = (code, offset, seen) => {
  const scope = new Map(seen);
  const blocks = [{ start: -1, end: code.length }, ...blocksAround(code, offset, SKIPPED)];
  for (const [index, block] of blocks.entries()) {
    const text = ownText(code, block, SKIPPED);
    const line =
      text
        .slice(0, (blocks[index + 1]?.start ?? offset) - block.start - 1)
        .split("\n")
        .at(-1) ?? "";
    for (const [, key, item, path = ""] of (index === 0 ? line : text).matchAll(LOOP)) {
      const collection = pathValue(path, scope);
      const entry = entryOf(collection);
      bind(scope, key, entry.key);
      // With one variable, a loop over a dict gives its keys.
      bind(scope, item, key === undefined && isObject(collection) ? entry.key : entry.value);
    }
    for (const [, name, path = ""] of text.matchAll(ASSIGNMENT)) {
      const value = pathValue(path, scope);
      if (value !== undefined) bind(scope, name, value);
    }
  }
  return scope;
};
