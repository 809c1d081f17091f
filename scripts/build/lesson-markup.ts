import { lexer, type Token } from "marked";
import type { Block, Span } from "../../src/ui/lessons/lesson.ts";

function spanOf(token: Token): Span {
  if (token.type === "codespan") return { type: "code", text: token.text };
  if (token.type === "strong") return { type: "strong", text: token.text };
  const text: string = token.type === "escape" ? token.text : token.raw;
  return { type: "text", text: text.replaceAll(/\s+/g, " ").replaceAll(/(?<=\bpass) (?=\d)/gi, "\u00a0") };
}

function blockOf(token: Token): Block[] {
  if (token.type === "space") return [];
  if (token.type === "code") return [{ type: "listing", text: token.text }];
  if (token.type === "blockquote")
    return blocksOf(token.text).map((block) => ("spans" in block ? { ...block, type: "aside" } : block));
  return [{ type: "paragraph", spans: ((token.type === "paragraph" && token.tokens) || [token]).map(spanOf) }];
}

/** The Markdown that lessons show. Anything else, HTML included, stays text. */
export function blocksOf(markdown: string): Block[] {
  return lexer(markdown, { gfm: true }).flatMap(blockOf);
}
