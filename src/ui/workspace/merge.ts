import { diffArrays } from "diff";

/** Replaces the lines of the base from `start` up to `end`. */
interface Hunk {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** Past this many changed lines, comparing gets slow, and the whole text counts as changed. */
const MOST_CHANGED_LINES = 2000;

function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

function hunksBetween(base: string[], text: string): Hunk[] {
  const parts = diffArrays(base, linesOf(text), { maxEditLength: MOST_CHANGED_LINES });
  if (!parts) return [{ start: 0, end: base.length, text }];
  const hunks: Hunk[] = [];
  let line = 0;
  for (const { added, removed, value } of parts) {
    const end = added ? line : line + value.length;
    if (added || removed) {
      const open = hunks.at(-1)?.end === line ? hunks.pop() : undefined;
      hunks.push({ start: open?.start ?? line, end, text: (open?.text ?? "") + (added ? value.join("") : "") });
    }
    line = end;
  }
  return hunks;
}

function overlap(a: Hunk, b: Hunk): boolean {
  return (a.start < b.end && b.start < a.end) || (a.start === b.start && a.end === b.end);
}

/**
 * Both sets of changes to a text, by line. Where they overlap and differ, those of `preferred` stand, and `clean` is
 * false. Unlike in git, changes to neighbouring lines do not overlap.
 */
export function mergeText(base: string, preferred: string, other: string): { text: string; clean: boolean } {
  if (other === base || other === preferred) return { text: preferred, clean: true };
  if (preferred === base) return { text: other, clean: true };
  const lines = linesOf(base);
  const first = hunksBetween(lines, preferred);
  let clean = true;
  const second = hunksBetween(lines, other).filter((hunk) => {
    const rival = first.find((each) => overlap(each, hunk));
    if (rival && (rival.start !== hunk.start || rival.end !== hunk.end || rival.text !== hunk.text)) clean = false;
    return !rival;
  });
  const pieces: string[] = [];
  let done = 0;
  for (const { start, end, text } of [...first, ...second].sort((a, b) => a.start - b.start || a.end - b.end)) {
    pieces.push(lines.slice(done, start).join(""), text);
    done = end;
  }
  const kept = [...pieces, lines.slice(done).join("")].filter((piece) => piece !== "");
  // One side's last line may lack its line end, with lines of the other side after it.
  const text = kept.map((piece, index) => (index < kept.length - 1 && !piece.endsWith("\n") ? `${piece}\n` : piece));
  return { text: text.join(""), clean };
}
