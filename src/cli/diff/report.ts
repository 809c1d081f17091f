import type { Pairing } from "../../review/pairing.ts";
import { hasChanges, isHarmful, type Review } from "../../review/review.ts";
import type { Example } from "../../scenario/examples.ts";

export type Status = "unchanged" | "changed" | "added" | "removed" | "failing";

/** One example's part of a diff. */
export interface Reviewed {
  readonly example: Example;
  readonly status: Status;
  readonly review: Review;
}

export function reviewed({ example, before, after }: Pairing, review: Review): Reviewed {
  if (before === undefined || after === undefined)
    return { example, review, status: before === undefined ? "added" : "removed" };
  return { example, review, status: review.failure ? "failing" : hasChanges(review) ? "changed" : "unchanged" };
}

/** Those with something to say, the harmful first. */
export function noteworthy(all: readonly Reviewed[]): Reviewed[] {
  const listed = all.filter(({ status, review }) => status !== "unchanged" || review.caveat !== undefined);
  return listed.sort((a, b) => Number(isHarmful(b.review)) - Number(isHarmful(a.review)));
}

export function headline(all: readonly Reviewed[]): string {
  const total = `${all.length} example${all.length === 1 ? "" : "s"}`;
  const differing = all.filter(({ status }) => status !== "unchanged");
  const unsure = all.filter(({ review }) => review.caveat !== undefined).length;
  const caveat = unsure > 0 ? ` ${unsure} could not be reviewed in full.` : "";
  if (differing.length === 0) return `No change in ${total}.${caveat}`;
  const sum = (count: (review: Review) => number): number => all.reduce((n, { review }) => n + count(review), 0);
  const harms = Object.entries({
    deleted: sum(({ deleted }) => deleted.length),
    refused: sum(({ refused }) => refused.length),
    "newly failing": sum(({ failure }) => Number(failure !== undefined)),
  }).flatMap(([what, count]) => (count > 0 ? `${count} ${what}` : []));
  return `Changes in ${differing.length} of ${total}: ${harms.join(", ") || "nothing is deleted or refused"}.${caveat}`;
}

export function asJson(all: readonly Reviewed[]): unknown {
  const examples = all.map(({ example, status, review }) => ({
    xr: example.xr,
    name: example.name,
    composition: example.composition,
    status,
    created: review.created.map(({ resource }) => resource),
    deleted: review.deleted.map(({ resource }) => resource),
    changed: review.changed.map(({ resource, path, before = null, after = null }) => ({
      resource,
      path,
      before,
      after,
    })),
    refused: review.refused.map(({ resource, message }) => ({ resource, message })),
    renamed: review.deleted.flatMap(({ resource, renamedTo }) => (renamedTo ? { from: resource, to: renamedTo } : [])),
    recreated: review.deleted.flatMap(({ resource, comesBack }) => (comesBack ? resource : [])),
    message: review.failure?.message ?? review.caveat,
  }));
  return { version: 1, examples };
}
