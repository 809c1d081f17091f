import { plain, type Style, styled } from "./output.ts";

export interface Text {
  readonly text: string;
  readonly style?: Style;
}

const GAP = 2;
const NARROWEST = 18;

const segmenter = new Intl.Segmenter();
const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\uff01-\uff60]/u;

function characters(text: string): string[] {
  return /^[ -~]*$/.test(text) ? [...text] : [...segmenter.segment(text)].map(({ segment }) => segment);
}

function widthOf(text: string): number {
  return characters(text).reduce((sum, character) => sum + (WIDE.test(character) ? 2 : 1), 0);
}

/** Breaks at spaces where it can. Nothing is cut off. */
function wrap(text: string, width: number): string[] {
  const lines = [""];
  const words = plain(text).split(/\s+/);
  for (const word of words) {
    const joined = lines.at(-1) ? `${lines.at(-1)} ${word}` : word;
    if (widthOf(joined) <= width) lines[lines.length - 1] = joined;
    else {
      if (lines.at(-1)) lines.push("");
      for (const character of characters(word)) {
        if (widthOf(lines.at(-1) + character) > width) lines.push("");
        lines[lines.length - 1] += character;
      }
    }
  }
  return lines;
}

/** Lays rows out in columns that fit a width, if they can. */
export function columns(rows: readonly (readonly Text[])[], total: number): string[] {
  const wanted = (rows[0] ?? []).map((_, column) =>
    rows.reduce((most, row) => Math.max(most, widthOf(plain(row[column]?.text ?? ""))), 0),
  );
  const taken = (cap: number): number => wanted.reduce((sum, width) => sum + Math.min(width, cap) + GAP, 0);
  let cap = total;
  while (cap > NARROWEST && taken(cap) > total) cap--;
  const widths = wanted.map((width) => Math.min(width, cap));

  return rows.flatMap((row) => {
    const cells = widths.map((width, column) => wrap(row[column]?.text ?? "", width));
    const height = Math.max(...cells.map((lines) => lines.length));
    return Array.from({ length: height }, (_, line) => {
      const padded = widths.map((width, column) => {
        const text = cells[column]?.[line] ?? "";
        return styled(text, row[column]?.style) + " ".repeat(Math.max(0, width - widthOf(text)) + GAP);
      });
      return padded.join("").trimEnd();
    });
  });
}
