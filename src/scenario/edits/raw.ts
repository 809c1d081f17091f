import type { TextEdit } from "../../kube/source.ts";
import { BOM, cleanText, lineStarts, positionOf } from "../../kube/text.ts";

/** A change to a text that has no byte order mark and Unix line ends. */
export type Splice = Omit<TextEdit, "file">;

/** Carries changes to a file's clean text over to the file as it was saved, with its own line ends. */
export function rawEdits(file: string, raw: string, splices: readonly Splice[]): TextEdit[] {
  const clean = cleanText(raw);
  if (clean === raw) return splices.map((splice) => ({ file, ...splice }));
  const starts = lineStarts(clean);
  const lineEnds = [...raw.matchAll(/\r\n?|\n/g)];
  const rawStarts = [Number(raw.startsWith(BOM)), ...lineEnds.map((match) => match.index + match[0].length)];
  const rawOffset = (offset: number): number => {
    const { line, column } = positionOf(starts, offset);
    return (rawStarts[line - 1] ?? 0) + column - 1;
  };
  const lineEnd = lineEnds[0]?.[0] ?? "\n";
  return splices.map(({ start, end, text }) => ({
    file,
    start: rawOffset(start),
    end: rawOffset(end),
    text: text.replaceAll("\n", lineEnd),
  }));
}

/** The one change that turns a file into a new clean text, without what the two share at either end. */
export function editTo(file: string, raw: string, after: string): TextEdit[] {
  const before = cleanText(raw);
  if (before === after) return [];
  const shortest = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shortest && before[head] === after[head]) head++;
  // Editors refuse to split a surrogate pair.
  if (/[\ud800-\udbff]/.test(before.charAt(head - 1))) head--;
  while (head + tail < shortest && before.at(-tail - 1) === after.at(-tail - 1)) tail++;
  if (/[\udc00-\udfff]/.test(before.charAt(before.length - tail))) tail--;
  return rawEdits(file, raw, [
    { start: head, end: before.length - tail, text: after.slice(head, after.length - tail) },
  ]);
}
