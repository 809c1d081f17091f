import { type ReactNode, useState } from "react";
import { textLines } from "../code/line.ts";
import { Listing } from "../code/listing.tsx";
import { useSession } from "../session/store.ts";

/** What cuefn's own command, which makes at most two passes, does with the same module and objects. */
export function CuefnVerdict({ step }: { readonly step: string }): ReactNode {
  const [open, setOpen] = useState(false);
  const verdict = useSession(({ trace, reconcileIndex }) =>
    trace?.cuefnRender?.find((one) => one.reconcile === reconcileIndex && one.step === step),
  );
  if (!verdict) return null;
  const { agrees, output, error } = verdict;
  const agreement = error === undefined ? "agrees" : "rejects this too";
  const dissent = error === undefined ? "renders something else" : "rejects this";
  return (
    <details className="step-footer" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <code>cuefn render</code>{" "}
        <span className="toned" data-tone={agrees ? "neutral" : "warn"}>
          {agrees ? agreement : dissent}
        </span>
      </summary>
      {open && <Listing lines={() => textLines(error ?? output ?? "")} first={40} />}
    </details>
  );
}
