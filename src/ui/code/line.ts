import type { Path } from "../../kube/json.ts";

export type Sign = "added" | "removed";

/** One line of a listing. Listings are generators, so a view pays only for the lines that it shows. */
export interface Line {
  /** Indentation and list dashes. */
  readonly lead: string;
  /** With its colon. */
  readonly key?: string;
  readonly text?: string;
  readonly style?: "literal" | "comment";
  readonly sign?: Sign;
  /** Set on the first line of a value that has no parts. */
  readonly path?: Path;
}

export function* textLines(text: string): Generator<Line> {
  for (const line of text.replace(/\n$/, "").split("\n")) yield { lead: "", text: line };
}

export function firstLines(lines: Iterable<Line>, most: number): { shown: Line[]; more: boolean } {
  const shown: Line[] = [];
  for (const line of lines) {
    if (shown.length === most) return { shown, more: true };
    shown.push(line);
  }
  return { shown, more: false };
}
