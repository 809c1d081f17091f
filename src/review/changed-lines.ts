import { diffArrays } from "diff";
import type { FieldChange } from "./review.ts";

const MOST_EDITS = 500;

export interface ChangedLine {
  readonly sign: "-" | "+";
  readonly text: string;
}

/** For text of several lines, such as a policy or a script, the lines that differ. Undefined for any other value. */
export function changedLines({ before, after }: FieldChange): ChangedLine[] | undefined {
  if (typeof before !== "string" || typeof after !== "string" || !`${before.trim()}${after.trim()}`.includes("\n"))
    return undefined;
  const parts = diffArrays(before.split("\n"), after.split("\n"), { maxEditLength: MOST_EDITS });
  const lines = parts
    ?.filter(({ added, removed }) => added || removed)
    .flatMap(({ added, value }) => value.map((text): ChangedLine => ({ sign: added ? "+" : "-", text })));
  return lines?.length ? lines : undefined;
}
