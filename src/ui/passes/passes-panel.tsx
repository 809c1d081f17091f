import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { isTerminating } from "../../kube/metadata.ts";
import type { Withheld } from "../../trace/notes.ts";
import type { Step } from "../../trace/trace.ts";
import { Filter } from "../primitives/filter.tsx";
import { Empty, Notice } from "../primitives/notice.tsx";
import { selectCell } from "../session/selecting.ts";
import { isStale, useSession } from "../session/store.ts";
import { whyNoPipeline } from "../summary/headline.ts";
import { useWorkspace } from "../workspace/store.ts";
import { LaterRendering } from "./later-rendering.tsx";
import { markedIn } from "./markers.ts";
import { OwnRenderVerdict } from "./own-render-verdict.tsx";
import { sectionsOf } from "./sections.ts";
import { sourceOf } from "./source.ts";
import { Steps } from "./steps.tsx";
import type { Spot } from "./table-context.ts";
import { Teardown } from "./teardown.tsx";

/** With more keys than this in any row, the view has a filter. */
const FEW_KEYS = 16;

function selectSpot(step: Step, spot: Spot): void {
  const { reconcile } = useSession.getState();
  selectCell({ step: step.name, pass: spot.pass, row: spot.row, key: spot.key });
  const range = reconcile && sourceOf(reconcile, step, spot);
  if (range) useWorkspace.getState().reveal(range);
}

function afterwards(block: Withheld, step: Step): ReactNode {
  return <LaterRendering block={block} step={step.name} />;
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

  const [filter, setFilter] = useState("");
  const panel = useRef<HTMLDivElement>(null);
  const target = reconcile && selection.step !== undefined && JSON.stringify({ ...selection, tab: undefined, index });
  useEffect(() => {
    // On a narrow screen the page itself would scroll, away from what the user just pressed.
    if (!target || matchMedia("(width < 800px)").matches) return;
    panel.current?.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [target]);

  if (!reconcile) return null;
  const long = reconcile.steps.some((step) => sectionsOf(step).some(({ histories }) => histories.length > FEW_KEYS));
  return (
    <div ref={panel} className="passes" data-stale={stale || undefined}>
      {reconcile.error !== undefined && !reconcile.unheard && <Notice tone="bad">{reconcile.error}</Notice>}
      {reconcile.steps.length === 0 && <Empty>{whyNoPipeline(reconcile)}</Empty>}
      {trace && (reconcile.composite === null || isTerminating(reconcile.composite)) && <Teardown trace={trace} />}
      {long && <Filter label="Find a resource or key" value={filter} onChange={setFilter} />}
      <Steps
        reconcile={reconcile}
        selection={selection}
        findings={findings}
        filter={long ? filter : ""}
        onSelect={selectSpot}
        afterwards={afterwards}
        footer={(step) => <OwnRenderVerdict step={step} />}
      />
    </div>
  );
}
