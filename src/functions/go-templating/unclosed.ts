import { lineStarts, positionOf } from "../../kube/text.ts";
import type { Span } from "./rendering.ts";

interface Opener {
  readonly keyword: string;
  readonly span: Span;
  /** Undefined when something else comes first on its line. */
  readonly indent: number | undefined;
}

const OPENS = new Set(["if", "range", "with", "define", "block"]);
const escaped = (text: string): string => text.replaceAll(/[^\w]/g, "\\$&");

/**
 * The action that lacks its `end`. Go pairs each `end` with the nearest opener and notices only at the end of the text,
 * so this goes by layout: an `end` belongs to an opener on its own line, or to one that is indented as it is.
 */
export function unclosedAction(text: string, left = "{{", right = "}}"): Opener | undefined {
  const [open, close] = [escaped(left || "{{"), escaped(right || "}}")];
  const actions = new RegExp(
    `${open}-?\\s*(?:/\\*[^]*?\\*/|(\\w*)(?:"(?:[^"\\\\\\n]|\\\\.)*"|\`[^\`]*\`|[^"\`])*?)\\s*-?${close}`,
    "g",
  );
  const starts = lineStarts(text);
  const stack: Opener[] = [];
  let passedOver: Opener | undefined;
  for (const { 1: keyword = "", index } of text.matchAll(actions)) {
    if (keyword !== "end" && !OPENS.has(keyword)) continue;
    const span = positionOf(starts, index);
    const before = text.slice(starts[span.line - 1], index);
    const indent = before.trim() === "" ? before.length : undefined;
    // A define stands only at the top level, so whatever is open there is the one.
    if (keyword === "define" && stack.length > 0) break;
    if (keyword !== "end") {
      stack.push({ keyword, span, indent });
      continue;
    }
    const paired = stack.pop();
    const fits = indent === undefined || paired?.indent === indent;
    if (!fits && stack.at(-1)?.indent === indent) passedOver ??= paired;
    if (stack.length === 0) passedOver = undefined;
  }
  return stack.length > 0 ? (passedOver ?? stack.at(-1)) : undefined;
}
