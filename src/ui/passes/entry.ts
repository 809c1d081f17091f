import type { Json } from "../../kube/json.ts";
import type { Withheld } from "../../trace/notes.ts";
import type { Pass, Step } from "../../trace/trace.ts";
import type { Tone } from "../primitives/badge.tsx";
import type { Row } from "../session/selection.ts";

/** `exists` is added to the step's input as `added` is, but the cluster has it already. */
export type Change = "added" | "exists" | "changed" | "removed" | "same";

/** The ways in which there can be nothing under a key. Each looks different. */
export type Nothing = "unrequested" | "seeded" | "none" | "denied" | "failed" | "withheld";

export interface Tag {
  readonly label: string;
  readonly tone?: Tone;
  readonly title?: string;
}

/** What one pass has under one key of a row. */
export interface Entry {
  /** Shown in place of the key. */
  readonly label?: string;
  /** Absent when the key holds no value in this pass. */
  readonly value?: Json;
  readonly text: string;
  /** Follows the text, where there is room. */
  readonly aside?: string;
  readonly nothing?: { readonly type: Nothing; readonly label: string };
  readonly tags?: readonly Tag[];
  readonly withheld?: Withheld;
  /** For a result: its severity. */
  readonly tone?: Tone;
  /** Its text is cut to one line, and on its own it does not earn an optional row. */
  readonly minor?: boolean;
}

export type Entries = ReadonlyMap<string, Entry>;

/** How one row of the table reads a step. */
export interface RowReader {
  readonly row: Row;
  readonly title: string;
  readonly hint: string;
  /** Left out of a step that has nothing for it. */
  readonly optional?: true;
  /** Undefined for a pass that never got as far as this row. */
  entries(pass: Pass, step: Step, index: number): Entries | undefined;
  /** What the first pass is compared with. Without it the first pass has no marks of change. */
  start?(step: Step): Entries;
  /** Whether the cluster had what a key stands for before the step ran. */
  existed?(key: string, step: Step): boolean;
  /** What to show under a key that only other passes have. */
  missing?(key: string, step: Step, index: number): Entry | undefined;
  /** Says what changed in a value, in place of the entry's own text. */
  describeChange?(before: Json | undefined, after: Json | undefined): string | undefined;
  /** What a cell without entries says. */
  empty(pass: Pass): string;
}

/** Schemas share a row with resources, and may share a key with one. */
export function schemaKey(key: string): string {
  return `${key} (schema)`;
}
