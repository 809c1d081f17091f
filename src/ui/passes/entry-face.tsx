import { ChevronRight } from "lucide-react";
import { Fragment, memo, type ReactNode } from "react";
import type { Finding } from "../../trace/finding.ts";
import { Badge } from "../primitives/badge.tsx";
import { keyed } from "../primitives/capped.tsx";
import { ChangeMark } from "./change-mark.tsx";
import { FindingMarker } from "./finding-marker.tsx";
import { NothingBadge } from "./nothing-badge.tsx";
import type { Compared } from "./sections.ts";

/** Lets a path wrap after its dots and slashes rather than in the middle of a word. */
function breakable(text: string): ReactNode {
  return keyed(text.split(/(?<=\.|[^ ]{16}\/)(?=\D)/)).map(({ key, item }) => (
    <Fragment key={key}>
      {key > 0 && <wbr />}
      {item}
    </Fragment>
  ));
}

interface FaceProps extends Pick<Compared, "change" | "aside" | "minor" | "tone" | "nothing" | "tags"> {
  readonly label: string;
  readonly text: string;
  readonly findings: readonly Finding[];
  readonly expandable: boolean;
}

function Face(props: FaceProps): ReactNode {
  const { change, minor, tone, nothing, tags, label, text, aside, findings, expandable } = props;
  return (
    <>
      <ChangeMark change={change} />
      <span className="entry-body" data-minor={minor || undefined}>
        <span className="entry-key" data-tone={tone}>
          {label}
        </span>{" "}
        <FindingMarker findings={findings} /> {nothing && <NothingBadge nothing={nothing} />}{" "}
        {text && (
          <span className="entry-text" title={text.length > 32 ? text : undefined}>
            {minor ? text : breakable(text)}
          </span>
        )}{" "}
        {aside && <span className="entry-aside">{aside}</span>}{" "}
        {tags?.map(({ label, ...tag }) => (
          <Badge key={label} {...tag}>
            {label}
          </Badge>
        ))}
      </span>
      {expandable && (
        <span className="entry-chevron">
          <ChevronRight aria-hidden />
        </span>
      )}
    </>
  );
}

/** What an entry's button shows. Each run brings new objects that mostly read the same, so they are compared by value. */
export const EntryFace = memo(Face, (before, after) => JSON.stringify(before) === JSON.stringify(after));
