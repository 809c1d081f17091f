import type { ReactNode } from "react";
import { tally } from "../../review/review.ts";
import { summaryOf } from "../../review/wording.ts";
import type { Tone } from "../primitives/badge.tsx";
import { type Reviewed, useReviews } from "./store.ts";
import "./review-badge.css";

export const MARKS = {
  deleted: { glyph: "−", tone: "bad" },
  refused: { glyph: "!", tone: "bad" },
  changed: { glyph: "~", tone: "warn" },
  created: { glyph: "+", tone: "good" },
} as const satisfies Record<string, { glyph: string; tone: Tone }>;

const ORDER = ["deleted", "refused", "changed", "created"] as const;

/** Such as −1 ~3. */
export function Counts({ reviewed: { review, outdated } }: { readonly reviewed: Reviewed }): ReactNode {
  const counts = review && tally(review);
  if (!counts || (!review.failure && ORDER.every((what) => counts[what] === 0))) return null;
  return (
    <span className="review-counts" role="img" aria-label={summaryOf(review)} data-outdated={outdated || undefined}>
      {review.failure && <span data-tone="bad">✗</span>}
      {ORDER.filter((what) => counts[what] > 0).map((what) => (
        <span key={what} data-tone={MARKS[what].tone}>
          {MARKS[what].glyph}
          {counts[what]}
        </span>
      ))}
    </span>
  );
}

export function ReviewBadge(): ReactNode {
  const open = useReviews((reviews) => reviews.open);
  return open && <Counts reviewed={open} />;
}
