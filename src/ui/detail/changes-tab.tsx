import { type ReactNode, useMemo } from "react";
import type { Reconcile } from "../../trace/trace.ts";
import { useNoiseFilter } from "../code/yaml-view.tsx";
import { Empty } from "../primitives/notice.tsx";
import { ranBefore } from "../session/reconciles.ts";
import { useSession } from "../session/store.ts";
import { triggerSentence } from "../timeline/triggers.ts";
import { clock } from "../wording.ts";
import { ChangeList } from "./change-list.tsx";
import { reconcileChanges } from "./reconcile-changes.ts";
import { NoiseToggle, Toolbar } from "./toolbar.tsx";

const MOST_TRIGGERS = 6;

export function ChangesTab({ reconcile }: { readonly reconcile: Reconcile }): ReactNode {
  const trace = useSession((session) => session.trace);
  const index = useSession((session) => session.reconcileIndex);
  const earlierIndex = useMemo(() => ranBefore(trace, index), [trace, index]);
  const earlier = trace?.reconciles[earlierIndex ?? -1];
  const filter = useNoiseFilter();
  const changes = useMemo(() => earlier && reconcileChanges(earlier, reconcile, filter), [earlier, reconcile, filter]);
  const reasons = [...new Set(reconcile.triggers.map((trigger) => triggerSentence(reconcile, trigger)))];
  const against = earlierIndex === undefined ? "" : `, against reconcile ${earlierIndex + 1}`;
  return (
    <>
      <Toolbar caption={`Reconcile ${index + 1} of ${reconcile.xr} at ${clock(reconcile.at)}${against}`}>
        <NoiseToggle />
      </Toolbar>
      <p className="detail-prose" hidden={reconcile.unheard}>
        <strong>Why it ran.</strong> {reasons.slice(0, MOST_TRIGGERS).join(". ")}.
        {reasons.length > MOST_TRIGGERS && ` And ${reasons.length - MOST_TRIGGERS} more.`}
        {reconcile.controller?.wrote === false && " It wrote nothing."}
      </p>
      {earlierIndex === undefined && (
        <Empty>This is the XR's first reconcile, so there is none to compare it with.</Empty>
      )}
      {changes?.length === 0 && <Empty>The pipeline saw and returned the same as before.</Empty>}
      {changes && <ChangeList changes={changes} />}
    </>
  );
}
