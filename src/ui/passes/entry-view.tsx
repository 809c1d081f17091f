import type { MouseEvent, ReactNode } from "react";
import type { Finding } from "../../trace/finding.ts";
import type { Withheld } from "../../trace/notes.ts";
import { shortened } from "../wording.ts";
import type { RowReader } from "./entry.ts";
import { EntryFace } from "./entry-face.tsx";
import { EntryValue } from "./entry-value.tsx";
import { LaterRendering } from "./later-rendering.tsx";
import { rendersIn } from "./rendering.ts";
import type { Compared } from "./sections.ts";
import type { TableContext } from "./table-context.ts";
import "./entry.css";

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

function WhenRendered({ table, block, pass }: { table: TableContext; block: Withheld; pass: number }): ReactNode {
  const { step } = table;
  const later = step.passes.findIndex((other, index) => index > pass && rendersIn(block, other));
  if (later >= 0) return <p className="entry-later">Renders in pass {later + 1}</p>;
  return pass === step.passes.length - 1 ? <LaterRendering block={block} step={step.name} /> : null;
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
        <EntryFace
          change={entry.change}
          minor={entry.minor}
          tone={entry.tone}
          nothing={entry.nothing}
          tags={entry.tags}
          label={shortened(entry.label ?? name, 200)}
          text={shortened(change ?? entry.text, 240)}
          aside={change === undefined ? entry.aside && shortened(entry.aside, 240) : undefined}
          findings={findings}
          expandable={expandable}
        />
      </button>
      {entry.withheld && <WhenRendered table={table} block={entry.withheld} pass={pass} />}
      {expanded && entry.value !== undefined && <EntryValue row={row} value={entry.value} first={40} />}
    </>
  );
}
