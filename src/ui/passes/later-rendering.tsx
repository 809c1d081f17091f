import { type ReactNode, useMemo } from "react";
import type { Withheld } from "../../trace/notes.ts";
import { openEventDialog, useCanAdvance } from "../advance/store.ts";
import { select, useSession } from "../session/store.ts";
import { clock } from "../wording.ts";
import { whenRendered } from "./when-rendered.ts";

/** The reconcile in which a withheld block renders, or else a way to supply what it waits for. */
export function LaterRendering({ block, step }: { readonly block: Withheld; readonly step: string }): ReactNode {
  const trace = useSession((session) => session.trace);
  const from = useSession((session) => session.reconcileIndex);
  const rendered = useMemo(() => trace && whenRendered(block, step, trace, from), [block, step, trace, from]);
  const canAdvance = useCanAdvance();
  if (!rendered || rendered.when === "unknown" || (block.switchedOff && rendered.when === "never")) return null;
  if ("index" in rendered) {
    const at = clock(trace?.reconciles[rendered.index]?.at ?? 0);
    return (
      <p className="entry-later">
        <button type="button" className="link" onClick={() => select({ reconcile: rendered.index, pass: undefined })}>
          {rendered.when === "later" ? "Renders" : "Last rendered"} in reconcile {rendered.index + 1}, at {at}
        </button>
      </p>
    );
  }
  const resource = block.waitsFor.find((awaited) => awaited.resource)?.resource?.name;
  return (
    <p className="entry-later">
      Does not render in this run
      {resource !== undefined && canAdvance && (
        <button type="button" className="link" onClick={() => openEventDialog({ type: "status", resource })}>
          Set status of {resource}
        </button>
      )}
    </p>
  );
}
