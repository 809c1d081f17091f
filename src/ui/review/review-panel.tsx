import { type ReactNode, useState } from "react";
import { hasChanges, isHarmful, type Review } from "../../review/review.ts";
import { Empty, Notice } from "../primitives/notice.tsx";
import { count } from "../wording.ts";
import { useWorkspace } from "../workspace/store.ts";
import { BaselineBar, useBaselineName } from "./baseline-bar.tsx";
import { ExampleReview } from "./example-review.tsx";
import { Counts } from "./review-badge.tsx";
import { type Reviewed, useReviews } from "./store.ts";
import "./review.css";

/** A shorter list is taken in at a glance. */
const ROWS_FOR_A_FILTER = 10;

const rowsOf = (review?: Review): number =>
  review ? review.deleted.length + review.refused.length + review.changed.length + review.created.length : 0;

const isWorthListing = ({ pairing, review }: Reviewed): boolean =>
  !review || hasChanges(review) || review.caveat !== undefined || !pairing.before || !pairing.after;

function OtherExample({ reviewed, filter }: { readonly reviewed: Reviewed; readonly filter: string }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const { pairing, review } = reviewed;
  const rendered = pairing.before === undefined ? "new example" : pairing.after === undefined ? "removed" : undefined;
  return (
    <details className="review-other" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {pairing.example.title} <span className="muted">{review ? rendered : "waiting…"}</span>{" "}
        <Counts reviewed={reviewed} />
      </summary>
      {isOpen && review && <ExampleReview {...{ pairing, review, filter }} />}
    </details>
  );
}

function OtherExamples({ filter }: { readonly filter: string }): ReactNode {
  const [others, untouched] = [useReviews((reviews) => reviews.others), useReviews((reviews) => reviews.untouched)];
  if (others.length + untouched === 0) return null;
  const harm = ({ review }: Reviewed): number => Number(review !== undefined && isHarmful(review));
  const listed = others.filter(isWorthListing).sort((a, b) => harm(b) - harm(a));
  const same = others.length + untouched - listed.length;
  const left = others.filter(({ outdated }) => outdated).length;
  return (
    <section className="review-others" aria-label="Other examples" aria-busy={left > 0}>
      <h2 className="review-title">
        Other examples <span className="muted">{left > 0 ? `${left} to go…` : `${same} unchanged`}</span>
      </h2>
      {listed.map((reviewed) => (
        <OtherExample key={`${reviewed.pairing.before} ${reviewed.pairing.after}`} {...{ reviewed, filter }} />
      ))}
    </section>
  );
}

function OpenExample({ filter }: { readonly filter: string }): ReactNode {
  const { open, other, error, others } = useReviews();
  const isEdited = useWorkspace(({ files, baseline }) => baseline !== files);
  const baseline = useBaselineName();
  if (error !== undefined) return <Notice tone="bad">{error}</Notice>;
  if (!other && !isEdited)
    return (
      <Empty>Edit a file to see what applying it would delete, change or create in a cluster that is Ready.</Empty>
    );
  if (!open?.review) return open || others.length === 0 ? <Empty>Playing both sides…</Empty> : null;
  const { pairing, review, outdated } = open;
  const isSame = !hasChanges(review) && review.caveat === undefined;
  if (isSame && outdated) return <Empty>Playing both sides…</Empty>;
  if (isSame) return <Notice tone="good">No resource of this example differs from {baseline}.</Notice>;
  return <ExampleReview {...{ pairing, review, filter }} />;
}

export function ReviewPanel(): ReactNode {
  const [typed, setTyped] = useState("");
  const rows = useReviews(({ open, others }) => [open, ...others].reduce((sum, each) => sum + rowsOf(each?.review), 0));
  const isBusy = useReviews(({ open }) => open?.outdated ?? false);
  const hasFilter = rows > ROWS_FOR_A_FILTER;
  const filter = hasFilter ? typed.trim().toLowerCase() : "";
  return (
    <div className="review">
      <BaselineBar>
        {hasFilter && (
          <input
            className="input"
            type="search"
            aria-label="Filter the changes"
            placeholder={`Filter ${count(rows, "change")}`}
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
          />
        )}
      </BaselineBar>
      <section className="review-open" aria-label="Review of this example" aria-busy={isBusy}>
        <OpenExample filter={filter} />
      </section>
      <OtherExamples filter={filter} />
    </div>
  );
}
