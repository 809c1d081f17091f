import { type ReactNode, useState } from "react";
import { builtInNamed } from "../../functions/registry.ts";
import type { Step } from "../../trace/trace.ts";
import { textLines } from "../code/line.ts";
import { Listing } from "../code/listing.tsx";
import { useSession } from "../session/store.ts";

/** What the function's own command does with the same code and objects. */
export function OwnRenderVerdict({ step }: { readonly step: Step }): ReactNode {
  const [open, setOpen] = useState(false);
  const verdict = useSession(({ trace, reconcileIndex }) =>
    trace?.cuefnRender?.find((one) => one.reconcile === reconcileIndex && one.step === step.name),
  );
  if (!verdict) return null;
  const { agrees, output, error } = verdict;
  const agreement = error === undefined ? "agrees" : "rejects this too";
  const dissent = error === undefined ? "renders something else" : "rejects this";
  return (
    <details className="step-footer" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <code>{builtInNamed(step.builtIn)?.ownCommand}</code>{" "}
        <span className="toned" data-tone={agrees ? "neutral" : "warn"}>
          {agrees ? agreement : dissent}
        </span>
      </summary>
      {open && <Listing lines={() => textLines(error ?? output ?? "")} first={40} />}
    </details>
  );
}
