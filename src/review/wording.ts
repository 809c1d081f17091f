import type { Json } from "../kube/json.ts";
import { type Deletion, type Review, tally } from "./review.ts";

/** Such as "1 deleted, 3 changed". */
export function summaryOf(review: Review): string {
  const counts = Object.entries(tally(review)).flatMap(([what, count]) => (count > 0 ? `${count} ${what}` : []));
  const parts = [...(review.failure ? ["now fails"] : []), ...counts];
  return parts.join(", ") || (review.contrasts.length > 0 ? "the same resources" : "no change");
}

/** What the bare word "deleted" would not tell. */
export function aboutDeletion({ renamedTo, comesBack }: Deletion): string | undefined {
  if (renamedTo !== undefined)
    return `only its key changed, to ${JSON.stringify(renamedTo)}, which destroys it and creates another`;
  return comesBack && "it is deleted on the way, and then created anew";
}

/** One side of a changed field, on one line. */
export function spelled(value: Json | undefined): string {
  return value === undefined ? "(not set)" : JSON.stringify(value);
}
