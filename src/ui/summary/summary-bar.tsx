import type { ReactNode } from "react";
import { isStale, type Session, select, useSession } from "../session/store.ts";
import { Activity } from "./activity.tsx";
import { type Headline, headline } from "./headline.ts";
import { HeadlineText } from "./headline-text.tsx";
import { Stepper } from "./stepper.tsx";

function statusOf(session: Session): Headline {
  const { problem, reconcile, summary, running } = session;
  if (isStale(session)) {
    const title = problem ? "The files cannot be run" : "The code does not parse";
    return { tone: "bad", title, facts: reconcile ? ["showing the last good passes"] : [] };
  }
  if (summary?.cutShort && !reconcile) return { tone: "warn", title: "Cut short", facts: [summary.cutShort.limit] };
  if (!reconcile)
    return { tone: "neutral", title: running || !summary ? "Starting" : "No XR was reconciled", facts: [] };
  const line = headline(reconcile);
  return summary?.cutShort ? { ...line, tone: "warn", facts: [...line.facts, "run cut short"] } : line;
}

export function SummaryBar(): ReactNode {
  const session = useSession();
  const total = session.summary?.reconciles.length ?? 0;
  return (
    <div className="summary-bar">
      <p className="headline" role="status">
        <HeadlineText {...statusOf(session)} />
      </p>
      <Activity />
      {total > 1 && (
        <Stepper index={session.reconcileIndex} total={total} onChange={(reconcile) => select({ reconcile })} />
      )}
    </div>
  );
}
