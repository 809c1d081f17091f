import type { Identity } from "../kube/identity.ts";
import type { Json, Path } from "../kube/json.ts";

/** What automatic providers made up, and what they could not do. */
export interface ProviderReport {
  /** One for each object that they reported on, also if it has since gone. */
  readonly invented: readonly Invented[];
  /** The references that kept a resource waiting at the end of the run. */
  readonly unresolved: readonly UnresolvedReference[];
  /** What resources were found to have waited for, by running their steps again. */
  readonly guards?: readonly Guard[];
}

export interface Guard {
  /** The reconcile that created the resource. */
  readonly reconcile: number;
  /** Names in the desired state. */
  readonly resource: string;
  readonly waitedFor: readonly string[];
}

export interface Invented {
  readonly object: Identity;
  /** Values that no file gave. A copy of `spec.forProvider` is not among them, nor are conditions. */
  readonly fields: readonly { readonly path: Path; readonly value: Json }[];
  /** The keys of its connection Secret. */
  readonly connectionDetails: readonly string[];
}

export interface UnresolvedReference {
  readonly object: Identity;
  /** Of the `…Ref`, `…Refs` or `…Selector` field. */
  readonly path: Path;
  /** What it asks for, as a phrase: `named "main"`, or `with the labels tier=public`. */
  readonly wanted: string;
  /** The object that it found, which is not Ready. Absent when nothing satisfies it. */
  readonly found?: Identity;
}
