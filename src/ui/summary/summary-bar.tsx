import type { ReactNode } from "react";
import { AdvanceButtons } from "../advance/advance-buttons.tsx";
import { isStale, type Session, select, useSession } from "../session/store.ts";
import { Activity } from "./activity.tsx";
import { type Headline, headline } from "./headline.ts";
import { HeadlineText } from "./headline-text.tsx";
import { Stepper } from "./stepper.tsx";

function statusOf(session: Session): Headline {
  const { problem, reconcile, trace, running } = session;
  if (isStale(session)) {
    const title = problem ? "The files cannot be run" : "The code does not parse";
    return { tone: "bad", title, facts: reconcile ? ["showing the last good passes"] : [] };
  }
  if (trace?.cutShort && !reconcile) return { tone: "warn", title: "Cut short", facts: [trace.cutShort.limit] };
  if (!reconcile) return { tone: "neutral", title: running || !trace ? "Starting" : "No XR was reconciled", facts: [] };
  const line = headline(reconcile);
  return trace?.cutShort ? { ...line, tone: "warn", facts: [...line.facts, "run cut short"] } : line;
}

export function ReconcileStepper(): ReactNode {
  const index = useSession((session) => session.reconcileIndex);
  const total = useSession((session) => session.trace?.reconciles.length ?? 0);
  return total > 1 && <Stepper index={index} total={total} onChange={(reconcile) => select({ reconcile })} />;
}

export function SummaryBar(): ReactNode {
  const session = useSession();
  const simulated = session.trace?.world === "cluster";
  return (
    <div className="summary-bar">
      <p className="headline" role="status">
        <HeadlineText {...statusOf(session)} />
      </p>
      <Activity />
      {simulated && <AdvanceButtons />}
    </div>
  );
}
