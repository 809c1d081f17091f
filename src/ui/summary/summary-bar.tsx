import type { ReactNode } from "react";
import { AdvanceButtons } from "../advance/advance-buttons.tsx";
import { isStale, type Session, select, useSession } from "../session/store.ts";
import { Activity } from "./activity.tsx";
import type { Headline } from "./headline.ts";
import { HeadlineText } from "./headline-text.tsx";
import { runHeadline } from "./run-headline.ts";
import { Stepper } from "./stepper.tsx";

function statusOf(session: Session): Headline {
  const { problem, reconcile, trace, partial } = session;
  if (isStale(session)) {
    const title = problem?.cutShort ? "Cut short" : problem ? "The files cannot be run" : "The code does not parse";
    return { tone: "bad", title, facts: reconcile ? ["showing the last good passes"] : [] };
  }
  if (!trace) return { tone: "neutral", title: "Starting", facts: [] };
  const line = runHeadline(trace);
  return partial && !trace.checking ? { ...line, tone: "neutral", title: "Running" } : line;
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
