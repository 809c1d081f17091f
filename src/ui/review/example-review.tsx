import type { ReactNode } from "react";
import { own } from "../../kube/json.ts";
import { byResource } from "../../review/by-resource.ts";
import type { Pairing } from "../../review/pairing.ts";
import type { Review, Subject } from "../../review/review.ts";
import { aboutDeletion } from "../../review/wording.ts";
import { Notice } from "../primitives/notice.tsx";
import { useExamples } from "../session/examples.ts";
import { selectedResource, selectResource } from "../session/selecting.ts";
import { useSession } from "../session/store.ts";
import { useView } from "../session/view.ts";
import { useWorkspace } from "../workspace/store.ts";
import { ContrastRow, FieldRow, Place, ResourceRow, type Visit } from "./change-rows.tsx";
import type { MARKS } from "./review-badge.tsx";
import { useReviews } from "./store.ts";

const TITLES = {
  edits: { deleted: "Deleted", refused: "Refused by the cluster", changed: "Changed", created: "Created" },
  settings: { deleted: "Only in the baseline", refused: "Refused here", changed: "Different", created: "Only here" },
};

function visitor({ after }: Pairing, isOpen: boolean): Visit {
  return (range, resource) => {
    const { openExample, reveal } = useWorkspace.getState();
    if (!isOpen && after !== undefined) openExample(after);
    const name = resource?.slice(resource.lastIndexOf("/") + 1) ?? "";
    const keys = resource === undefined || !isOpen ? [] : [resource, name];
    const reconciles = useSession.getState().trace?.reconciles ?? [];
    for (const key of keys) {
      const index = reconciles.findLastIndex(({ composed }) => own(composed, key));
      if (index < 0) continue;
      selectResource(key, index);
      break;
    }
    if (!range) return;
    useView.setState({ pane: "files" });
    reveal(range);
  };
}

function Group({ title, rows }: { readonly title: string; readonly rows: readonly ReactNode[] }): ReactNode {
  if (rows.length === 0) return null;
  return (
    <>
      <h2 className="review-title">
        {title} <span className="muted">{rows.length}</span>
      </h2>
      <ul className="review-rows" aria-label={title}>
        {rows}
      </ul>
    </>
  );
}

interface ExampleReviewProps {
  readonly pairing: Pairing;
  readonly review: Review;
  /** In lower case. */
  readonly filter: string;
}

/** One example's changes, with what is destroyed first. */
export function ExampleReview({ pairing, review, filter }: ExampleReviewProps): ReactNode {
  const isOpen = useExamples(({ open }) => open?.id === pairing.example.id);
  const selected = useSession(selectedResource);
  const titles = TITLES[useReviews(({ other }) => (other ? "settings" : "edits"))];
  const visit = visitor(pairing, isOpen);
  const { failure, caveat } = review;
  const passes = (...texts: string[]): boolean => texts.some((text) => text.toLowerCase().includes(filter));

  function group<T extends Subject>(
    what: keyof typeof MARKS,
    items: readonly T[],
    body?: (item: T) => ReactNode,
  ): ReactNode {
    const rows = items.map((item) => (
      <ResourceRow
        key={item.resource}
        subject={item}
        {...{ what, visit }}
        selected={isOpen && selected === item.resource}
      >
        {body?.(item)}
      </ResourceRow>
    ));
    return <Group title={titles[what]} rows={rows} />;
  }
  const named = <T extends Subject>(items: readonly T[]): T[] =>
    items.filter((item) => passes(item.resource, item.kind));
  const about = (text?: string): ReactNode =>
    text && <p className="review-about">{text[0]?.toUpperCase() + text.slice(1)}.</p>;

  return (
    <>
      {failure && (
        <Notice tone="bad" actions={<Place range={failure.range} visit={visit} />}>
          <strong>This now fails.</strong> {failure.message}
        </Notice>
      )}
      {caveat && <Notice tone="warn">{caveat}</Notice>}
      {group("deleted", named(review.deleted), (deletion) => about(aboutDeletion(deletion)))}
      {group("refused", named(review.refused), ({ message }) => (
        <p className="review-about">{message}</p>
      ))}
      {group(
        "changed",
        byResource(review.changed.filter((each) => passes(each.resource, each.kind, each.path))),
        ({ fields }) => (
          <ul className="review-fields">
            {fields.map((field) => (
              <FieldRow key={`${field.path} ${field.after === undefined}`} {...{ field, visit }} />
            ))}
          </ul>
        ),
      )}
      {group("created", named(review.created))}
      <Group
        title="Other differences"
        rows={review.contrasts
          .filter(({ subject }) => passes(subject))
          .map((contrast) => <ContrastRow key={contrast.subject} {...{ contrast, visit }} />)}
      />
    </>
  );
}
