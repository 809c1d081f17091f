import type { ReactNode } from "react";
import type { Finding } from "../../trace/finding.ts";
import type { Reconcile, Step } from "../../trace/trace.ts";
import { resolvePass, type Selection } from "../session/selection.ts";
import { OwnRenderVerdict } from "./own-render-verdict.tsx";
import { PassPager } from "./pass-pager.tsx";
import { PassTable } from "./pass-table.tsx";
import { Printed } from "./printed.tsx";
import { StepHeading } from "./step-heading.tsx";
import type { TableCell, TableContext } from "./table-context.ts";
import "./steps.css";

interface StepsProps extends Pick<TableContext, "filter"> {
  readonly reconcile: Reconcile;
  readonly selection: Selection;
  /** Those of this reconcile. */
  readonly findings: readonly Finding[];
  readonly onSelect: (step: Step, cell: TableCell) => void;
}

export function Steps({ reconcile, selection, findings, onSelect, filter }: StepsProps): ReactNode {
  const chosen = selection.step === undefined ? undefined : resolvePass(reconcile, selection);
  const cards: ReactNode[] = [];
  for (const step of reconcile.steps) {
    const table: TableContext = {
      step,
      selected: chosen?.step === step ? { pass: chosen.passIndex, row: selection.row, key: selection.key } : undefined,
      findings: findings.filter(({ cell }) => cell?.step === step.name),
      onSelect: (cell) => onSelect(step, cell),
      filter,
    };
    cards.push(
      <div key={cards.length} className="step">
        <StepHeading number={cards.length + 1} name={step.name} step={step}>
          <PassPager table={table} />
        </StepHeading>
        {step.passes.length > 0 && <PassTable table={table} label={`Passes of step ${step.name}`} />}
        <Printed step={step} />
        <OwnRenderVerdict step={step} />
      </div>,
    );
  }
  for (const name of reconcile.notRun ?? []) {
    cards.push(
      <div key={cards.length} className="step" data-not-run>
        <StepHeading number={cards.length + 1} name={name} />
      </div>,
    );
  }
  return <div className="steps">{cards}</div>;
}
