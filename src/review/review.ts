import type { Json } from "../kube/json.ts";
import type { SourceRange } from "../kube/source.ts";

/** A composed resource. A nested XR's resource has its parents' keys in front, as in `network/vpc`. */
export interface Subject {
  readonly resource: string;
  readonly kind: string;
  /** In the new files. For a resource that they no longer define, it is where its definition was. */
  readonly range?: SourceRange;
}

export interface Deletion extends Subject {
  /** The same resource is created under this other key. */
  readonly renamedTo?: string;
  /** It is deleted on the way, and a new one takes its key. */
  readonly comesBack?: true;
}

export interface Refusal extends Subject {
  readonly message: string;
}

/** A side is absent where the field does not exist. */
export interface FieldChange extends Subject {
  readonly path: string;
  readonly before?: Json;
  readonly after?: Json;
}

/** Something that happens on both sides, but not alike, such as when a resource is created. */
export interface Contrast {
  readonly subject: string;
  readonly before: string;
  readonly after: string;
  readonly range?: SourceRange;
}

/** What going from a baseline to the files does to one example. It holds no secret value. */
export interface Review {
  readonly deleted: readonly Deletion[];
  readonly refused: readonly Refusal[];
  readonly changed: readonly FieldChange[];
  readonly created: readonly Subject[];
  readonly contrasts: readonly Contrast[];
  /** It ran on the baseline, and now fails or cannot run. */
  readonly failure?: { readonly message: string; readonly range?: SourceRange };
  /** Why the lists may lack something, such as a baseline that does not run. */
  readonly caveat?: string;
}

export const NO_CHANGE: Review = { deleted: [], refused: [], changed: [], created: [], contrasts: [] };

/** Something is destroyed, refused or newly failing. */
export function isHarmful({ deleted, refused, failure }: Review): boolean {
  return deleted.length > 0 || refused.length > 0 || failure !== undefined;
}

export function hasChanges(review: Review): boolean {
  return isHarmful(review) || review.changed.length + review.created.length + review.contrasts.length > 0;
}

/** How many resources each kind of change touches. */
export function tally(review: Review): Readonly<Record<"deleted" | "refused" | "changed" | "created", number>> {
  return {
    deleted: review.deleted.length,
    refused: review.refused.length,
    changed: new Set(review.changed.map(({ resource }) => resource)).size,
    created: review.created.length,
  };
}
