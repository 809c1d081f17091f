import { ArrowRight, Check, X } from "lucide-react";
import type { CSSProperties, ReactNode } from "react";
import type { Step } from "../../trace/trace.ts";
import { Badge } from "../primitives/badge.tsx";
import type { Row } from "../session/selection.ts";
import { FindingMarker } from "./finding-marker.tsx";
import { moveWithArrows } from "./navigation.ts";
import { SectionRow } from "./section-row.tsx";
import { sectionsOf } from "./sections.ts";
import type { TableContext } from "./table-context.ts";
import { passBadge, verdictSentence } from "./verdict.ts";
import "./pass-table.css";
import "./lookup-free.css";

const LOOKUP_ROWS: ReadonlySet<Row> = new Set(["received", "requirements", "fetched"]);

/** Such a step has no loop to show, so it is drawn as its resources. */
function isLookupFree(step: Step): boolean {
  const lookups = sectionsOf(step).filter(({ reader }) => LOOKUP_ROWS.has(reader.row));
  return step.passes.length === 1 && lookups.every(({ histories }) => histories.length === 0);
}

function Heading({ table, index }: { readonly table: TableContext; readonly index: number }): ReactNode {
  const { step, selected } = table;
  const pass = step.passes[index];
  if (!pass) return null;
  const last = step.passes.length - 1;
  const current = selected?.pass === index;
  const { label, tone } = passBadge(pass);
  return (
    <th scope="col" style={{ gridColumn: index + 2 }} data-current={current || undefined}>
      <button
        type="button"
        className="pass-heading"
        data-pass={index}
        aria-current={current && selected.row === undefined}
        tabIndex={index === (selected?.pass ?? last) ? 0 : -1}
        onClick={() => table.onSelect({ pass: index })}
      >
        <span className="pass-number">Pass {index + 1}</span>{" "}
        {(last > 0 || pass.discarded) && <Badge tone={tone}>{label}</Badge>}{" "}
        {pass.cached && <Badge tone="accent">cached</Badge>}
        <FindingMarker findings={table.findings.filter(({ cell }) => !cell?.row && (cell?.pass ?? last) === index)} />
      </button>
    </th>
  );
}

export function PassTable({ table, label }: { readonly table: TableContext; readonly label: string }): ReactNode {
  const { step } = table;
  const all = sectionsOf(step);
  const indexes = [...step.passes.keys()];
  const style: CSSProperties & { "--passes": number } = { "--passes": indexes.length };
  const lookupFree = isLookupFree(step);
  const sections = lookupFree
    ? all.filter(({ reader }) => !LOOKUP_ROWS.has(reader.row) && reader.row !== "rendered")
    : all;
  const routine = lookupFree && step.outcome === "stable" && !step.passes[0]?.cached;
  const Last = step.outcome === "stable" ? Check : X;
  return (
    <div className="pass-scroller">
      <table
        className="pass-table"
        aria-label={label}
        style={style}
        data-lookup-free={lookupFree || undefined}
        onKeyDown={moveWithArrows}
      >
        <thead>
          <tr>
            <td className="pass-corner" />
            {indexes.map((index) => (
              <Heading key={index} table={table} index={index} />
            ))}
          </tr>
        </thead>
        <tbody>
          {sections.map((section) => (
            <SectionRow key={section.reader.row} table={table} section={section} />
          ))}
          {!routine && (
            <tr data-row="verdict">
              <th scope="row" title="Why the loop went on or stopped">
                Then
              </th>
              {indexes.map((index) => (
                <td key={index} style={{ gridColumn: index + 2 }}>
                  <p className="verdict">
                    {index < indexes.length - 1 ? (
                      <ArrowRight aria-hidden />
                    ) : (
                      <Last aria-hidden className="toned" data-tone={step.outcome === "stable" ? "good" : "bad"} />
                    )}
                    {verdictSentence(step, index)}
                  </p>
                </td>
              ))}
            </tr>
          )}
        </tbody>
      </table>
    </div>
  );
}
