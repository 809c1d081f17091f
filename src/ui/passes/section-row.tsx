import { type ReactNode, useState } from "react";
import { withCommas } from "../../kube/numerals.ts";
import type { Finding } from "../../trace/finding.ts";
import { count } from "../wording.ts";
import { EntryView } from "./entry-view.tsx";
import { FindingMarker } from "./finding-marker.tsx";
import type { Section, Strand } from "./sections.ts";
import type { TableContext } from "./table-context.ts";

const FIRST_STRANDS = 10;
const MORE_STRANDS = 50;
/** Up to this many keys that a step only passed on are shown rather than folded. */
const FEW_UNTOUCHED = 3;

function moves({ entries }: Strand): boolean {
  return entries.some((entry, index) => entry?.withheld || (index > 0 && entry && entry.change !== "same"));
}

/** The strands that matter most, in their own order: the selected one, those with findings, those that change. */
function choose(strands: readonly Strand[], more: number, flagged: ReadonlySet<unknown>, selected?: string): Strand[] {
  const touched = strands.filter((strand) => !strand.untouched || flagged.has(strand.key)).length;
  const wanted = strands.length - touched <= FEW_UNTOUCHED ? strands.length : touched;
  const most = (wanted <= FIRST_STRANDS + 2 ? wanted : FIRST_STRANDS) + more;
  const rank = (strand: Strand): number => (flagged.has(strand.key) ? 0 : moves(strand) ? 1 : strand.untouched ? 3 : 2);
  const chosen = new Set(strands.toSorted((a, b) => rank(a) - rank(b)).slice(0, most));
  return strands.filter((strand) => chosen.has(strand) || strand.key === selected);
}

export function SectionRow({ table, section }: { readonly table: TableContext; readonly section: Section }): ReactNode {
  const { reader, strands } = section;
  const { step, selected } = table;
  const [more, setMore] = useState(0);
  const [expanded, setExpanded] = useState<ReadonlySet<string>>(new Set());
  const findings = table.findings.filter(({ cell }) => cell?.row === reader.row);
  const flagged = new Set(findings.map(({ cell }) => cell?.key));
  const shown = choose(strands, more, flagged, selected?.row === reader.row ? selected.key : undefined);
  const hidden = strands.length - shown.length;
  const onlyUntouched = strands.filter((s) => !s.untouched).length === shown.filter((s) => !s.untouched).length;
  const keys = new Set<string | undefined>(strands.map(({ key }) => key));

  function toggle(key: string): void {
    const next = new Set(expanded);
    if (!next.delete(key)) next.add(key);
    setExpanded(next);
  }

  /** A finding goes on the pass that it names, or else on the last one that has the key. */
  function findingsOn({ key, entries }: Strand, pass: number): Finding[] {
    if (!flagged.has(key)) return [];
    const last = entries.findLastIndex(Boolean);
    return findings.filter(({ cell }) => cell?.key === key && (entries[cell.pass ?? -1] ? cell.pass : last) === pass);
  }

  const cells: ReactNode[] = [];
  for (const [index, pass] of step.passes.entries()) {
    const blank = strands.every(({ entries }) => entries[index] === undefined);
    cells.push(
      <td key={index} style={{ gridColumn: index + 2 }} data-discarded={pass.discarded || undefined}>
        {blank && <p className="cell-empty">{reader.empty(pass)}</p>}
        {shown.map((strand, line) => {
          const entry = strand.entries[index];
          if (!entry) return null;
          return (
            <div key={strand.key} className="strand" style={{ gridRow: line + 1 }}>
              <EntryView
                table={table}
                reader={reader}
                name={strand.key}
                pass={index}
                entry={entry}
                findings={findingsOn(strand, index)}
                expanded={expanded.has(strand.key)}
                onToggle={() => toggle(strand.key)}
              />
            </div>
          );
        })}
        {hidden > 0 && !blank && (
          <button
            type="button"
            className="cell-more"
            style={{ gridRow: shown.length + 1 }}
            tabIndex={index === step.passes.length - 1 ? 0 : -1}
            onClick={() => setMore(more + MORE_STRANDS)}
          >
            {onlyUntouched ? `${count(hidden, "key")} passed on unchanged` : `Show more (${withCommas(hidden)} left)`}
          </button>
        )}
      </td>,
    );
  }

  const lines = Math.max(1, shown.length + Math.sign(hidden));
  return (
    <tr data-row={reader.row} style={{ gridTemplateRows: `repeat(${lines}, auto)` }}>
      <th scope="row" title={reader.hint}>
        {reader.title}
        <FindingMarker findings={findings.filter(({ cell }) => !keys.has(cell?.key))} />
      </th>
      {cells}
    </tr>
  );
}
