import { type ReactNode, useMemo } from "react";
import type { Withheld } from "../../trace/notes.ts";
import { openEventDialog, useCanAdvance } from "../advance/store.ts";
import { historyOf } from "../session/reconciles.ts";
import { select, useSession } from "../session/store.ts";
import { clock } from "../wording.ts";
import { rendersIn } from "./rendering.ts";

type Fate = { readonly index: number; readonly at: number } | "never" | "unknown";

function useFate(block: Withheld, step: string): Fate {
  const trace = useSession((session) => session.trace);
  const from = useSession((session) => session.reconcileIndex);
  return useMemo(() => {
    for (const index of historyOf(trace, from).filter((other) => other > from)) {
      const reconcile = trace?.reconciles[index];
      const pass = reconcile?.steps.find(({ name }) => name === step)?.passes.at(-1);
      if (reconcile && pass && !pass.discarded && rendersIn(block, pass)) return { index, at: reconcile.at };
    }
    return trace?.world === "cluster" ? "never" : "unknown";
  }, [block, step, trace, from]);
}

/** The reconcile in which a withheld block finally renders, or else a way to supply what it waits for. */
export function LaterRendering({ block, step }: { readonly block: Withheld; readonly step: string }): ReactNode {
  const fate = useFate(block, step);
  const canAdvance = useCanAdvance();
  if (fate === "unknown") return null;
  if (fate !== "never") {
    return (
      <p className="entry-fate">
        <button type="button" className="link" onClick={() => select({ reconcile: fate.index, pass: undefined })}>
          Renders in reconcile {fate.index + 1}, at {clock(fate.at)}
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
