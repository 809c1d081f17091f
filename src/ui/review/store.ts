import { create } from "zustand";
import type { Files } from "../../kube/source.ts";
import type { Pairing } from "../../review/pairing.ts";
import type { Review } from "../../review/review.ts";
import type { Overrides } from "../../scenario/scenario.ts";

/** Another version or world, under which the same files are the baseline. */
export type OtherSettings = Pick<Overrides, "crossplane" | "world">;

export interface Reviewed {
  readonly pairing: Pairing;
  /** Absent until it has first run. */
  readonly review?: Review;
  /** The review is from before the last edit. */
  readonly outdated: boolean;
}

export interface Reviews {
  /** Without it, the baseline is the workspace's. */
  readonly other?: OtherSettings;
  /** The baseline that the user's pin took the place of. */
  readonly unpinned?: Files;
  /** The workspace's baseline came from this commit of a served folder. */
  readonly commit?: string;
  readonly open?: Reviewed;
  /** The other examples that an edit reaches. */
  readonly others: readonly Reviewed[];
  /** How many more there are that none does. */
  readonly untouched: number;
  readonly error?: string;
}

export const NOTHING_REVIEWED = { open: undefined, others: [], untouched: 0, error: undefined } as const;

export const useReviews = create<Reviews>(() => NOTHING_REVIEWED);
