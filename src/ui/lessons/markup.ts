import type { Block, Span } from "./lesson.ts";

export function spansOf(text: string): Span[] {
  const parts = text.replaceAll(/\s+/g, " ").split(/(`[^`]+`|\*\*[^*]+\*\*)/);
  return parts.flatMap((part, index): Span[] => {
    if (index % 2 === 0)
      return part === "" ? [] : [{ type: "text", text: part.replaceAll(/(?<=\bpass) (?=\d)/gi, "\u00a0") }];
    return [
      part.startsWith("`") ? { type: "code", text: part.slice(1, -1) } : { type: "strong", text: part.slice(2, -2) },
    ];
  });
}

function paragraphOf(text: string): Block {
  if (!text.startsWith(">")) return { type: "paragraph", spans: spansOf(text) };
  return { type: "aside", spans: spansOf(text.replaceAll(/^> ?/gm, "")) };
}

/** Reads the little Markdown that lessons use. Anything else, HTML included, stays text. */
export function blocksOf(markdown: string): Block[] {
  return markdown.split(/^```.*$/m).flatMap((part, index): Block[] => {
    if (index % 2 === 1) return [{ type: "listing", text: part.slice(1, -1) }];
    const paragraphs = part.split(/\n\s*\n/).map((paragraph) => paragraph.trim());
    return paragraphs.filter(Boolean).map(paragraphOf);
  });
}
