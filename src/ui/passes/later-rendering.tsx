import { type ReactNode, useEffect, useState } from "react";
import type { Withheld } from "../../trace/notes.ts";
import { openEventDialog, useCanAdvance } from "../advance/store.ts";
import { historyOf } from "../session/reconciles.ts";
import { select, useSession } from "../session/store.ts";
import { clock } from "../wording.ts";
import { rendersIn } from "./rendering.ts";

/** How many later reconciles are looked through. */
const HORIZON = 20;

type Fate = { readonly index: number; readonly at: number } | "never" | "unknown";

function useFate(block: Withheld, step: string): Fate {
  const summary = useSession((session) => session.summary);
  const from = useSession((session) => session.reconcileIndex);
  const fetchReconcile = useSession((session) => session.fetchReconcile);
  const [fate, setFate] = useState<Fate>("unknown");
  useEffect(() => {
    let wanted = true;
    async function search(): Promise<Fate> {
      // A reconcile that wrote nothing rendered nothing new.
      const later = historyOf(summary, from).filter((index) => index > from && summary?.reconciles[index]?.wrote);
      for (const index of later.slice(0, HORIZON)) {
        const reconcile = wanted ? await fetchReconcile(index) : undefined;
        if (!reconcile) return "unknown";
        const pass = reconcile.steps.find(({ name }) => name === step)?.passes.at(-1);
        if (pass && !pass.discarded && rendersIn(block, pass)) return { index, at: reconcile.at };
      }
      return later.length > HORIZON || summary?.world !== "cluster" ? "unknown" : "never";
    }
    void search().then((found) => wanted && setFate(found));
    return () => {
      wanted = false;
    };
  }, [block, step, summary, from, fetchReconcile]);
  return fate;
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
