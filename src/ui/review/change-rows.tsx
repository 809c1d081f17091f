import type { ReactNode } from "react";
import type { SourceRange } from "../../kube/source.ts";
import { changedLines } from "../../review/changed-lines.ts";
import type { Contrast, FieldChange, Subject } from "../../review/review.ts";
import { spelled } from "../../review/wording.ts";
import { place, shortened } from "../wording.ts";
import { MARKS } from "./review-badge.tsx";

const LONGEST_VALUE = 2000;

/** Opens the example that a row is of, selects its resource and shows its line. */
export type Visit = (range: SourceRange | undefined, resource?: string) => void;

export function Place({ range, visit }: { readonly range?: SourceRange; readonly visit: Visit }): ReactNode {
  if (!range) return null;
  return (
    <button type="button" className="link review-place" aria-label={place(range)} onClick={() => visit(range)}>
      {place({ ...range, file: range.file.slice(range.file.lastIndexOf("/") + 1) })}
    </button>
  );
}

function Values({ before, after }: { readonly before: string; readonly after: string }): ReactNode {
  return (
    <span className="review-values">
      <del>{shortened(before, LONGEST_VALUE)}</del> <span className="muted">→</span>{" "}
      <ins>{shortened(after, LONGEST_VALUE)}</ins>
    </span>
  );
}

export function FieldRow({ field, visit }: { readonly field: FieldChange; readonly visit: Visit }): ReactNode {
  const lines = changedLines(field);
  const rows: ReactNode[] = [];
  for (const { sign, text } of lines ?? []) {
    const Tag = sign === "+" ? "ins" : "del";
    rows.push(<Tag key={rows.length}>{`${sign} ${text}`}</Tag>);
  }
  return (
    <li className="review-field">
      <span>
        <code>{field.path}</code> {!lines && <Values before={spelled(field.before)} after={spelled(field.after)} />}
      </span>
      <Place range={field.range} visit={(range) => visit(range, field.resource)} />
      {lines && <pre className="review-lines review-values">{rows}</pre>}
    </li>
  );
}

export function ContrastRow({ contrast, visit }: { readonly contrast: Contrast; readonly visit: Visit }): ReactNode {
  return (
    <li className="review-row review-field">
      <span>
        {contrast.subject} <Values {...contrast} />
      </span>
      <Place range={contrast.range} visit={visit} />
    </li>
  );
}

interface ResourceRowProps {
  readonly subject: Subject;
  readonly what: keyof typeof MARKS;
  readonly selected: boolean;
  readonly visit: Visit;
  readonly children?: ReactNode;
}

export function ResourceRow({ subject, what, selected, visit, children }: ResourceRowProps): ReactNode {
  const { resource, kind, range } = subject;
  const { glyph, tone } = MARKS[what];
  return (
    <li className="review-row" data-selected={selected || undefined}>
      <div className="review-subject">
        <button type="button" aria-pressed={selected} onClick={() => visit(range, resource)}>
          <span className="review-glyph" data-tone={tone} aria-hidden>
            {glyph}
          </span>
          <code>{resource}</code> <span className="muted">{kind}</span>
        </button>
        {what !== "changed" && <Place range={range} visit={(at) => visit(at, resource)} />}
      </div>
      {children}
    </li>
  );
}
