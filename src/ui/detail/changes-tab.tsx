import { type ReactNode, useMemo } from "react";
import type { Reconcile } from "../../trace/trace.ts";
import { useNoiseFilter } from "../code/yaml-view.tsx";
import { useSession } from "../session/store.ts";
import { triggerSentence } from "../timeline/triggers.ts";
import { clock } from "../wording.ts";
import { ChangeList } from "./change-list.tsx";
import { sinceLastTime } from "./reconcile-changes.ts";
import { NoiseToggle, Toolbar } from "./toolbar.tsx";

const MOST_TRIGGERS = 6;

export function ChangesTab({ reconcile }: { readonly reconcile: Reconcile }): ReactNode {
  const trace = useSession((session) => session.trace);
  const index = useSession((session) => session.reconcileIndex);
  const filter = useNoiseFilter();
  const since = useMemo(() => trace && sinceLastTime(trace, index, filter), [trace, index, filter]);
  const reasons = [...new Set(reconcile.triggers.map((trigger) => triggerSentence(reconcile, trigger)))];
  const against = since?.against === undefined ? "" : `, against reconcile ${since.against + 1}`;
  return (
    <>
      <Toolbar caption={`Reconcile ${index + 1} of ${reconcile.xr} at ${clock(reconcile.at)}${against}`}>
        <NoiseToggle />
      </Toolbar>
      <p className="detail-prose">
        {reasons.length > 0 && <strong>{reasons.slice(0, MOST_TRIGGERS).join(". ")}. </strong>}
        {reasons.length > MOST_TRIGGERS && `And ${reasons.length - MOST_TRIGGERS} more. `}
        {since?.sentence}
        {reconcile.controller?.wrote === false && reasons.length > 0 && " It wrote nothing."}
      </p>
      {since && <ChangeList changes={since.changes} />}
    </>
  );
}
