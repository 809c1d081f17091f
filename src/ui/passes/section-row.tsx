import { ChevronRight } from "lucide-react";
import { type CSSProperties, type ReactNode, useState } from "react";
import { jsonEqual, valueAt } from "../../kube/json.ts";
import type { Finding } from "../../trace/finding.ts";
import { useCapped } from "../primitives/capped.tsx";
import { EntryView } from "./entry-view.tsx";
import { FindingMarker } from "./finding-marker.tsx";
import { arrange, type Fold } from "./folding.ts";
import type { Compared, KeyHistory, Section } from "./sections.ts";
import type { TableContext } from "./table-context.ts";

/** A row with more lines than this scrolls by itself, so that the rows and steps below it stay in reach. */
const LONG_ROW = 60;
const MANY_KEYS = 6;

/** A variable rather than `gridRow`, so that a step without lookups can let its lines flow. */
function onLine(line: number): CSSProperties & { "--line-place": number } {
  return { "--line-place": line };
}

/** It has more to say than a kind and a name. */
function isWide({ withheld, change, before, value }: Compared): boolean {
  return (
    withheld !== undefined ||
    (change === "changed" && !jsonEqual(valueAt(before, "resource"), valueAt(value, "resource")))
  );
}

function useToggles(): [ReadonlySet<string>, (key: string) => void] {
  const [on, setOn] = useState<ReadonlySet<string>>(new Set());
  function toggle(key: string): void {
    const next = new Set(on);
    if (!next.delete(key)) next.add(key);
    setOn(next);
  }
  return [on, toggle];
}

/** A finding goes on the pass that it names, or else on the last one that has the key. */
function findingsOn(findings: readonly Finding[], { key, entries }: KeyHistory, pass: number): Finding[] {
  const last = entries.findLastIndex(Boolean);
  return findings.filter(({ cell }) => cell?.key === key && (entries[cell.pass ?? -1] ? cell.pass : last) === pass);
}

export function SectionRow({ table, section }: { readonly table: TableContext; readonly section: Section }): ReactNode {
  const { reader, histories } = section;
  const { step, selected, filter = "" } = table;
  const [expanded, toggleKey] = useToggles();
  const [unfolded, toggleFold] = useToggles();
  const findings = table.findings.filter(({ cell }) => cell?.row === reader.row);
  const { open, folds } = arrange(histories, filter, new Set(findings.map(({ cell }) => cell?.key)));
  const isSelected = (line: KeyHistory | Fold): boolean =>
    selected?.row === reader.row && "key" in line && line.key === selected.key;
  const all = [
    ...open,
    ...folds.flatMap((fold) => [fold, ...(unfolded.has(fold.id) ? fold.keys : fold.keys.filter(isSelected))]),
  ];
  const [first, more] = useCapped(all, LONG_ROW);
  const lines = [...first, ...all.slice(first.length).filter(isSelected)];
  const keys = new Set<string | undefined>(histories.map(({ key }) => key));

  function foldLine({ id, label, keys: inside }: Fold, pass: number, line: number): ReactNode {
    return (
      inside.some(({ entries }) => entries[pass]) && (
        <button
          key={`\n${id}`}
          type="button"
          className="cell-fold"
          style={onLine(line)}
          data-pass={pass}
          tabIndex={-1}
          aria-expanded={unfolded.has(id)}
          onClick={() => toggleFold(id)}
        >
          <ChevronRight aria-hidden />
          {label}
        </button>
      )
    );
  }

  function keyLine(history: KeyHistory, pass: number, line: number): ReactNode {
    const { key, entries } = history;
    const entry = entries[pass];
    return (
      entry && (
        <div key={key} className="key-line" style={onLine(line)} data-wide={isWide(entry) || undefined}>
          <EntryView
            table={table}
            reader={reader}
            name={key}
            pass={pass}
            entry={entry}
            findings={findingsOn(findings, history, pass)}
            expanded={expanded.has(key)}
            onToggle={() => toggleKey(key)}
          />
        </div>
      )
    );
  }

  const cells: ReactNode[] = [];
  for (const [index, pass] of step.passes.entries()) {
    const blank = histories.every(({ entries }) => entries[index] === undefined);
    cells.push(
      <td key={index} style={{ gridColumn: index + 2 }} data-discarded={pass.discarded || undefined}>
        {(blank || lines.length === 0) && <p className="cell-empty">{blank ? reader.empty(pass) : "no match"}</p>}
        {lines.map((line, i) => ("key" in line ? keyLine(line, index, i + 1) : foldLine(line, index, i + 1)))}
        {more && <div style={onLine(lines.length + 1)}>{more}</div>}
      </td>,
    );
  }

  const long = all.length > LONG_ROW;
  return (
    <tr
      data-row={reader.row}
      data-many={histories.length > MANY_KEYS || undefined}
      data-long={long || undefined}
      tabIndex={long ? 0 : undefined}
      style={{ gridTemplateRows: `repeat(${Math.max(1, lines.length + (more ? 1 : 0))}, auto)` }}
    >
      <th scope="row" title={reader.hint}>
        {reader.title}
        <FindingMarker findings={findings.filter(({ cell }) => !keys.has(cell?.key))} />
      </th>
      {cells}
    </tr>
  );
}
