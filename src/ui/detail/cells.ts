import type { RowReader } from "../passes/entry.ts";
import { type Compared, sectionsOf } from "../passes/sections.ts";
import type { SelectedPass, Selection } from "../session/selection.ts";

export interface CellEntry {
  readonly reader: RowReader;
  readonly key: string;
  readonly entry: Compared;
}

export function entriesOfPass({ step, passIndex }: SelectedPass): CellEntry[] {
  return sectionsOf(step).flatMap(({ reader, histories }) =>
    histories.flatMap(({ key, entries }) => {
      const entry = entries[passIndex];
      return entry ? [{ reader, key, entry }] : [];
    }),
  );
}

/** Undefined when the whole pass is selected, or when this pass has nothing under the selected key. */
export function selectedEntry(selected: SelectedPass, { row, key }: Selection): CellEntry | undefined {
  return entriesOfPass(selected).find((cell) => cell.reader.row === row && cell.key === key);
}
