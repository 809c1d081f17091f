import type { SourceRange } from "../../kube/source.ts";
import { byResource } from "../../review/by-resource.ts";
import { changedLines } from "../../review/changed-lines.ts";
import type { FieldChange, Review, Subject } from "../../review/review.ts";
import { aboutDeletion, spelled, summaryOf } from "../../review/wording.ts";
import type { Reviewed } from "./report.ts";

/** The signs are those that a `diff` block colours. */
export interface Line {
  readonly sign: "-" | "!" | "~" | "+" | " ";
  readonly text: string;
  readonly range?: SourceRange;
}

const named = ({ resource, kind }: Subject): string => `${resource} (${kind})`;

const indented = (text: string): Line[] => text.split("\n").map((line) => ({ sign: " ", text: `    ${line}` }));

function fieldLines(field: FieldChange): Line[] {
  const lines = changedLines(field);
  const values = lines ? "" : ` ${spelled(field.before)} → ${spelled(field.after)}`;
  return [
    { sign: " ", text: `    ${field.path}:${values}`, range: field.range },
    ...(lines ?? []).flatMap(({ sign, text }) => indented(`  ${sign} ${text}`)),
  ];
}

export function titleOf({ status, review }: Reviewed): string {
  const fate = status === "added" ? "a new example: " : status === "removed" ? "removed: " : "";
  return fate + summaryOf(review);
}

/** An example's review, with what is destroyed first. */
export function linesOf({ failure, caveat, deleted, refused, changed, created, contrasts }: Review): Line[] {
  return [
    ...(failure ? [{ sign: "!", text: "fails:", range: failure.range } as const, ...indented(failure.message)] : []),
    ...deleted.flatMap((each): Line[] => {
      const about = aboutDeletion(each);
      return [{ sign: "-", text: `delete ${named(each)}`, range: each.range }, ...(about ? indented(about) : [])];
    }),
    ...refused.flatMap((each): Line[] => [
      { sign: "!", text: `refused ${named(each)}`, range: each.range },
      ...indented(each.message),
    ]),
    ...byResource(changed).flatMap((each): Line[] => [
      { sign: "~", text: `change ${named(each)}` },
      ...each.fields.flatMap(fieldLines),
    ]),
    ...created.map((each): Line => ({ sign: "+", text: `create ${named(each)}`, range: each.range })),
    ...contrasts.map(({ subject, before, after }): Line => ({ sign: "~", text: `${subject}: ${before} → ${after}` })),
    ...(caveat?.split("\n") ?? []).map((text): Line => ({ sign: " ", text })),
  ];
}
