import type { Finding } from "../../trace/finding.ts";
import type { Step } from "../../trace/trace.ts";
import type { Row } from "../session/selection.ts";

/** A place in one step's table. Without a row it is the whole pass. */
export interface TableCell {
  readonly pass: number;
  readonly row?: Row;
  readonly key?: string;
}

/** What every part of a step's table needs to know. */
export interface TableContext {
  readonly step: Step;
  /** Absent when the selection is in another step. */
  readonly selected?: TableCell;
  /** Those that point into this step. */
  readonly findings: readonly Finding[];
  /** Only keys that have these words are shown. */
  readonly filter?: string;
  readonly onSelect: (cell: TableCell) => void;
}
