import { ChevronRight } from "lucide-react";
import { Fragment, type MouseEvent, type ReactNode } from "react";
import type { Finding } from "../../trace/finding.ts";
import type { Withheld } from "../../trace/notes.ts";
import { Badge } from "../primitives/badge.tsx";
import { keyed } from "../primitives/capped.tsx";
import { shortened } from "../wording.ts";
import { ChangeMark } from "./change-mark.tsx";
import type { RowReader } from "./entry.ts";
import { EntryValue } from "./entry-value.tsx";
import { FindingMarker } from "./finding-marker.tsx";
import { NothingBadge } from "./nothing-badge.tsx";
import { rendersIn } from "./rendering.ts";
import type { Compared } from "./sections.ts";
import type { TableContext } from "./table-context.ts";
import "./entry.css";

/** Lets a path wrap after its dots and slashes rather than in the middle of a word. */
function breakable(text: string): ReactNode {
  return keyed(text.split(/(?<=\.|[^ ]{16}\/)(?=\D)/)).map(({ key, item }) => (
    <Fragment key={key}>
      {key > 0 && <wbr />}
      {item}
    </Fragment>
  ));
}

interface EntryViewProps {
  readonly table: TableContext;
  readonly reader: RowReader;
  readonly name: string;
  readonly pass: number;
  readonly entry: Compared;
  readonly findings: readonly Finding[];
  readonly expanded: boolean;
  readonly onToggle: () => void;
}

function Fate({ table, block, pass }: { table: TableContext; block: Withheld; pass: number }): ReactNode {
  const { step, afterwards } = table;
  const later = step.passes.findIndex((other, index) => index > pass && rendersIn(block, other));
  if (later >= 0) return <p className="entry-fate">Renders in pass {later + 1}</p>;
  return pass === step.passes.length - 1 ? afterwards?.(block, step) : null;
}

export function EntryView({
  table,
  reader,
  name,
  pass,
  entry,
  findings,
  expanded,
  onToggle,
}: EntryViewProps): ReactNode {
  const { row } = reader;
  const selected = table.selected?.pass === pass && table.selected.row === row && table.selected.key === name;
  const change = entry.change === "changed" ? reader.describeChange?.(entry.before, entry.value) : undefined;
  const text = shortened(change ?? entry.text, 240);
  const expandable = entry.value !== undefined;

  function click({ target }: MouseEvent): void {
    if (expandable && (selected || (target instanceof Element && target.closest(".entry-chevron")))) onToggle();
    table.onSelect({ pass, row, key: name });
  }

  return (
    <>
      <button
        type="button"
        className="entry"
        data-pass={pass}
        data-key={name}
        data-change={entry.change}
        data-absent={!expandable || undefined}
        aria-current={selected}
        aria-expanded={expandable ? expanded : undefined}
        tabIndex={selected ? 0 : -1}
        onClick={click}
      >
        <ChangeMark change={entry.change} />
        <span className="entry-body" data-minor={entry.minor || undefined}>
          <span className="entry-key" data-tone={entry.tone}>
            {shortened(entry.label ?? name, 200)}
          </span>{" "}
          <FindingMarker findings={findings} /> {entry.nothing && <NothingBadge nothing={entry.nothing} />}{" "}
          {text && (
            <span className="entry-text" title={text.length > 32 ? text : undefined}>
              {entry.minor ? text : breakable(text)}
            </span>
          )}{" "}
          {entry.tags?.map(({ label, ...tag }) => (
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
      </button>
      {entry.withheld && <Fate table={table} block={entry.withheld} pass={pass} />}
      {expanded && entry.value !== undefined && <EntryValue row={row} value={entry.value} first={40} />}
    </>
  );
}
