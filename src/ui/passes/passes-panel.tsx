import { type ReactNode, useEffect, useMemo, useRef } from "react";
import { isTerminating } from "../../kube/metadata.ts";
import type { Step } from "../../trace/trace.ts";
import { Filter } from "../primitives/filter.tsx";
import { Empty, Notice } from "../primitives/notice.tsx";
import { selectCell } from "../session/selecting.ts";
import { isStale, type Session, useSession } from "../session/store.ts";
import { useView } from "../session/view.ts";
import { whyNoPipeline } from "../summary/headline.ts";
import { useWorkspace } from "../workspace/store.ts";
import { markedIn } from "./markers.ts";
import { sectionsOf } from "./sections.ts";
import { sourceOf } from "./source.ts";
import { Steps } from "./steps.tsx";
import type { TableCell } from "./table-context.ts";
import { Teardown } from "./teardown.tsx";

/** With more keys than this in any row, the view has a filter. */
const FEW_KEYS = 16;

function selectTableCell(step: Step, cell: TableCell): void {
  const { reconcile } = useSession.getState();
  selectCell({ step: step.name, pass: cell.pass, row: cell.row, key: cell.key });
  const range = reconcile && sourceOf(reconcile, step, cell);
  if (range) useWorkspace.getState().reveal(range);
}

function isLong({ reconcile }: Session): boolean {
  const sections = reconcile?.steps.flatMap(sectionsOf) ?? [];
  return sections.some(({ histories }) => histories.length > FEW_KEYS);
}

export function PassesFilter(): ReactNode {
  const filter = useView((view) => view.passesFilter);
  if (!useSession(isLong)) return null;
  const change = (passesFilter: string): void => useView.setState({ passesFilter });
  return <Filter label="Find a resource or key" value={filter} onChange={change} />;
}

export function PassesPanel(): ReactNode {
  const reconcile = useSession((session) => session.reconcile);
  const index = useSession((session) => session.reconcileIndex);
  const selection = useSession((session) => session.selection);
  const all = useSession((session) => session.findings);
  const stale = useSession(isStale);
  const trace = useSession((session) => session.trace);
  const findings = useMemo(
    () => (stale || !trace ? [] : markedIn(index, trace.reconciles, all)),
    [all, index, trace, stale],
  );

  const filter = useView((view) => view.passesFilter);
  const long = useSession(isLong);
  const panel = useRef<HTMLDivElement>(null);
  const target = reconcile && selection.step !== undefined && JSON.stringify({ ...selection, tab: undefined, index });
  useEffect(() => {
    // On a narrow screen the page itself would scroll, away from what the user just pressed.
    if (!target || matchMedia("(width < 800px)").matches) return;
    panel.current?.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [target]);

  if (!reconcile) return trace?.supporting && <Empty>No pipeline ran. The findings say why.</Empty>;
  return (
    <div ref={panel} className="passes" data-stale={stale || undefined}>
      {reconcile.error !== undefined && !reconcile.unheard && <Notice tone="bad">{reconcile.error}</Notice>}
      {reconcile.steps.length === 0 && <Empty>{whyNoPipeline(reconcile)}</Empty>}
      {trace && (reconcile.composite === null || isTerminating(reconcile.composite)) && <Teardown trace={trace} />}
      <Steps
        reconcile={reconcile}
        selection={selection}
        findings={findings}
        filter={long ? filter : ""}
        onSelect={selectTableCell}
      />
    </div>
  );
}
