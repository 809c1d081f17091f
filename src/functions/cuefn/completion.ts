import { bind, blocksAround, entryOf, ownText, pathValue, type ScopeAt } from "../completion.ts";

const SKIPPED = /\/\/.*|"(?:[^"\\\n]|\\.)*"/;
const LOOP = /\bfor\s+(?:([\w$]+)\s*,\s*)?([\w$]+)\s+in\s+(?=(\S+))|\blet\s+([\w$]+)\s*=\s*(?=(\S+))/g;
const ALIAS = /\blet\s+([\w$]+)\s*=\s*(\S+)|^\s*(_[\w$]*):\s+(\S+)/gm;

/** A `let` is visible in all of its block, and a comprehension's names in its later clauses and its body. */
export const scopeAt: ScopeAt = (code, offset, seen) => {
  const scope = new Map(seen).set("out", Object.fromEntries(seen));
  const blocks = [
    { start: -1, end: code.length },
    ...blocksAround(code, offset, SKIPPED).filter(({ start }) => code[start] !== "("),
  ];
  for (const [index, block] of blocks.entries()) {
    const text = ownText(code, block, SKIPPED);
    const aliases = [...text.matchAll(ALIAS)];
    // Twice, since one may use another that comes after it.
    for (const [, name, value, hidden, hiddenValue] of [...aliases, ...aliases])
      bind(scope, name ?? hidden, pathValue(value ?? hiddenValue ?? "", scope));
    const before = text.slice(0, (blocks[index + 1]?.start ?? offset) - block.start - 1);
    for (const [, key, item, collection = "", name, value = ""] of before
      .slice(before.lastIndexOf("}") + 1)
      .matchAll(LOOP)) {
      const entry = entryOf(pathValue(collection, scope));
      bind(scope, name, pathValue(value, scope));
      bind(scope, key, entry.key);
      bind(scope, item, entry.value);
    }
  }
  return scope;
};
