import { type Json, jsonEqual } from "../../kube/json.ts";
import { memo } from "../../kube/memo.ts";
import type { Step } from "../../trace/trace.ts";
import { desiredRow } from "./desired-row.ts";
import type { Change, Entries, Entry, RowReader } from "./entry.ts";
import { fetchedRow } from "./fetched-row.ts";
import { contextRow, renderedRow, resultsRow } from "./output-rows.ts";
import { receivedRow } from "./received-row.ts";
import { requirementsRow } from "./requirements-row.ts";

const READERS = [receivedRow, requirementsRow, fetchedRow, desiredRow, contextRow, renderedRow, resultsRow];

/** An entry beside what the pass before had under its key. */
export interface Compared extends Entry {
  readonly change?: Change;
  readonly before?: Json;
}

/** One key, through all the passes. */
export interface KeyHistory {
  readonly key: string;
  readonly entries: readonly (Compared | undefined)[];
  /** It came from an earlier step, and no pass touched it. */
  readonly untouched: boolean;
}

export interface Section {
  readonly reader: RowReader;
  readonly histories: readonly KeyHistory[];
}

function changeOf(before: Entry | undefined, after: Entry | undefined): Change | undefined {
  if (before?.value === undefined) return after?.value === undefined ? undefined : "added";
  if (after?.value === undefined) return "removed";
  return before.nothing?.type === after.nothing?.type && jsonEqual(before.value, after.value) ? "same" : "changed";
}

function sectionOf(reader: RowReader, step: Step): Section {
  const start = reader.start?.(step);
  const columns = step.passes.map((pass, index) => reader.entries(pass, step, index));

  function compare(key: string, column: Entries | undefined, index: number): Compared | undefined {
    if (!column) return undefined;
    const previous = index === 0 ? start : columns[index - 1];
    const before = previous?.get(key);
    const entry = column.get(key) ?? reader.missing?.(key, step, index);
    let change = previous && changeOf(before, entry);
    if (change === "added" && index === 0 && reader.existed?.(key, step)) change = "exists";
    if (entry) return { ...entry, change, before: before?.value };
    return change && { label: before?.label, minor: before?.minor, text: "", change, before: before?.value };
  }

  const keys = new Set([start, ...columns].flatMap((column) => [...(column?.keys() ?? [])]));
  const histories = [...keys].map((key) => {
    const entries = columns.map((column, index) => compare(key, column, index));
    return { key, entries, untouched: entries.every((entry) => entry === undefined || entry.change === "same") };
  });
  return { reader, histories };
}

function isNews({ untouched, entries }: KeyHistory): boolean {
  return !untouched && entries.some((entry) => entry && !entry.minor);
}

/** The rows of a step's table. */
export const sectionsOf = memo((step: Step): readonly Section[] =>
  READERS.map((reader) => sectionOf(reader, step)).filter(
    ({ reader, histories }) => !reader.optional || histories.some(isNews),
  ),
);

export type Effect = Readonly<Record<Exclude<Change, "same">, string[]>>;

/** The keys in which the step's output differs from its input. */
export function effectOf(step: Step, reader: RowReader): Effect {
  const effect: Effect = { added: [], exists: [], changed: [], removed: [] };
  const last = step.passes.at(-1);
  const before = reader.start?.(step);
  const after = last && step.outcome === "stable" ? reader.entries(last, step, step.passes.length - 1) : undefined;
  if (!before || !after) return effect;
  for (const key of new Set([...before.keys(), ...after.keys()])) {
    const change = changeOf(before.get(key), after.get(key));
    if (change && change !== "same")
      effect[change === "added" && reader.existed?.(key, step) ? "exists" : change].push(key);
  }
  return effect;
}
