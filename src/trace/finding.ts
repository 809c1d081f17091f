import type { TextEdit } from "../kube/source.ts";

export type FindingCode =
  | "source-error"
  | "near-miss"
  | "misspelt-selector"
  | "unnamed-resource"
  | "never-requested"
  | "unstable-requirements"
  | "cuefn-two-pass"
  | "missing-capability"
  | "needs-rbac"
  | "will-delete"
  | "withheld"
  | "skipped-patch"
  | "skipped-event"
  | "overwritten"
  | "leftover"
  | "misread-number"
  | "stuck"
  | "endless-nesting"
  | "claim-problem"
  | "usage-problem"
  | "blocked-deletion"
  | "operation-problem"
  | "unresolved-reference"
  | "not-ready"
  | "ready-too-early"
  | "order-dependent"
  | "not-watched"
  | "version-differs"
  | "converted"
  | "ignored-input"
  | "invalid";

export interface Finding {
  readonly code: FindingCode;
  readonly severity: "error" | "warning" | "info";
  /** One or two sentences: what happened, to which named object, and what to do. */
  readonly message: string;
  /** In the user's own file. Lines and columns count from 1. */
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
  /** Where in the trace it shows. */
  readonly cell?: Cell;
  /** The objects nearest to an empty lookup, each with the one thing that differs. */
  readonly candidates?: readonly { readonly object: string; readonly differs: string }[];
  /** Text to copy, such as a ClusterRole. */
  readonly snippet?: string;
  readonly fixes?: readonly Fix[];
}

export interface Fix {
  readonly title: string;
  readonly edits: readonly TextEdit[];
}

/** A place in the pass tables. `reconcile` and `pass` count from 0. */
export interface Cell {
  readonly reconcile: number;
  readonly step?: string;
  readonly pass?: number;
  readonly row?: "received" | "requirements" | "fetched" | "desired";
  /** A requirement key or a resource name. */
  readonly key?: string;
}
