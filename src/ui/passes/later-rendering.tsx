import { type ReactNode, useMemo } from "react";
import type { Withheld } from "../../trace/notes.ts";
import { openEventDialog, useCanAdvance } from "../advance/store.ts";
import { select, useSession } from "../session/store.ts";
import { clock } from "../wording.ts";
import { fateOf } from "./fate.ts";

/** The reconcile in which a withheld block renders, or else a way to supply what it waits for. */
export function LaterRendering({ block, step }: { readonly block: Withheld; readonly step: string }): ReactNode {
  const trace = useSession((session) => session.trace);
  const from = useSession((session) => session.reconcileIndex);
  const fate = useMemo(() => trace && fateOf(block, step, trace, from), [block, step, trace, from]);
  const canAdvance = useCanAdvance();
  if (!fate || fate.when === "unknown" || (block.switchedOff && fate.when === "never")) return null;
  if ("index" in fate) {
    const at = clock(trace?.reconciles[fate.index]?.at ?? 0);
    return (
      <p className="entry-fate">
        <button type="button" className="link" onClick={() => select({ reconcile: fate.index, pass: undefined })}>
          {fate.when === "later" ? "Renders" : "Last rendered"} in reconcile {fate.index + 1}, at {at}
        </button>
      </p>
    );
  }
  const resource = block.waitsFor.find((awaited) => awaited.resource)?.resource?.name;
  return (
    <p className="entry-fate">
      Does not render in this run
      {resource !== undefined && canAdvance && (
        <button type="button" className="link" onClick={() => openEventDialog({ type: "status", resource })}>
          Set status of {resource}
        </button>
      )}
    </p>
  );
}
