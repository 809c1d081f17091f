import { type ReactNode, useEffect, useMemo, useRef } from "react";
import type { Withheld } from "../../trace/notes.ts";
import type { Step } from "../../trace/trace.ts";
import { Empty, Notice } from "../primitives/notice.tsx";
import { selectCell } from "../session/selecting.ts";
import { isStale, useSession } from "../session/store.ts";
import { useWorkspace } from "../workspace/store.ts";
import { CuefnVerdict } from "./cuefn-verdict.tsx";
import { LaterRendering } from "./later-rendering.tsx";
import { markedIn } from "./markers.ts";
import { sourceOf } from "./source.ts";
import { Steps } from "./steps.tsx";
import type { Spot } from "./table-context.ts";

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

  const panel = useRef<HTMLDivElement>(null);
  const target = reconcile && selection.step !== undefined && JSON.stringify({ ...selection, tab: undefined, index });
  useEffect(() => {
    // On a narrow screen the page itself would scroll, away from what the user just pressed.
    if (!target || matchMedia("(width < 800px)").matches) return;
    panel.current?.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [target]);

  if (!reconcile) return null;
  return (
    <div ref={panel} className="passes" data-stale={stale || undefined}>
      {reconcile.error !== undefined && !reconcile.unheard && <Notice tone="bad">{reconcile.error}</Notice>}
      {reconcile.steps.length === 0 && (
        <Empty>
          {reconcile.unheard
            ? "No reconcile ran. The Changes tab shows what drifted."
            : "No step ran in this reconcile."}
        </Empty>
      )}
      <Steps
        reconcile={reconcile}
        selection={selection}
        findings={findings}
        onSelect={selectSpot}
        afterwards={afterwards}
        footer={(step) => <CuefnVerdict step={step.name} />}
      />
    </div>
  );
}
